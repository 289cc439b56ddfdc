import numpy as np

from graphviz_svm.runtime.cache import Cache
from graphviz_svm.runtime.context import JobContext


def test_a_value_is_made_once_for_a_key_and_only_the_latest_is_kept():
    cache, made = Cache(), []
    for key in [(np.arange(3), "a"), (np.arange(3), "a"), (np.arange(4), "a"), (None, "a"), (np.arange(3), "a")]:
        cache.get("nothing", key, lambda: made.append(True))
    assert len(made) == 4
    cache.put("answer", 1, 42)
    assert (cache.find("answer", 1), cache.find("answer", 2), cache.last("answer")) == (42, None, 42)


def test_a_part_is_emptied_when_its_key_changes_and_a_copy_leaves_the_original_alone():
    context = JobContext()
    context.part("fits", "rbf").cache.put("svm", None, "kept")
    JobContext(cache=context.cache.copy()).part("fits", "rbf").cache.put("svm", None, "changed")
    assert context.part("fits", "rbf").cache.last("svm") == "kept"
    assert context.part("fits", "linear").cache.last("svm") is None
