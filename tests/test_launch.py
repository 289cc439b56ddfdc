import subprocess
import sys

_LATER = (
    "scipy",
    "numpy.ma",
    "msgspec",
    "PIL",
    "psutil",
    "python_calamine",
    "ziamath",
    "graphviz_svm.files.tables",
    "graphviz_svm.views.feature.job",
    "graphviz_svm.export.maker",
    "graphviz_svm.estimator",
    "graphviz_svm.notebook",
    "graphviz_svm.window.slides.deck",
)


def test_the_first_picture_waits_for_nothing_that_it_does_not_need():
    code = f"""
import sys
from graphviz_svm import cli
from graphviz_svm.widgets.application import application
from graphviz_svm.window.app import run

def script(window):
    while not window.explore.frame.fixed:
        application().processEvents()
    lessons = [name for name in sys.modules if name.startswith("graphviz_svm.lessons.") and not name.endswith(".sniff")]
    print([name for name in {_LATER} if name in sys.modules] + lessons)
    return 0

run(script=script)
"""
    assert subprocess.run([sys.executable, "-c", code], capture_output=True, text=True, timeout=120).stdout == "[]\n"
