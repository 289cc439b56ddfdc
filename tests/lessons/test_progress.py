import pytest

from graphviz_svm.lessons.progress import Progress

STEPS = "a", "b", "c"


def test_resuming_leads_to_the_next_open_step_and_then_to_those_skipped(tmp_path):
    path = tmp_path / "new" / "lessons.json"
    Progress(path).note("x", "b", done=True)
    assert Progress(path).resume_at("x", STEPS) == 2
    Progress(path).note("x", "c", done=True)
    assert Progress(path).resume_at("x", STEPS) == 0
    assert Progress(path).done("x", ("new", *STEPS)) == [False, False, True, True]


def test_two_windows_keep_each_others_progress(tmp_path):
    first, second = Progress(tmp_path / "p"), Progress(tmp_path / "p")
    first.note("x", "a", done=True)
    second.note("x", "b", done=True)
    assert Progress(tmp_path / "p").done("x", STEPS) == [True, True, False]


@pytest.mark.parametrize(
    "data", [b"", b"{", b"\xff\xfe", b"[1]", b'{"lessons": {"x": {"done": 3}}}', b'{"last": "\xff"}']
)
def test_a_damaged_file_is_replaced(tmp_path, data):
    (path := tmp_path / "p").write_bytes(data)
    Progress(path).note("x", "a", done=True)
    assert Progress(path).done("x", STEPS) == [True, False, False]


def test_with_a_read_only_file_progress_lasts_for_the_session(tmp_path):
    Progress(path := tmp_path / "p").note("x", "a", done=True)
    path.chmod(0o444)
    progress = Progress(path)
    progress.note("x", "b", done=True)
    progress.note("x", "c")
    assert isinstance(progress.failure, PermissionError)
    assert progress.done("x", STEPS) == [True, True, False]
