"""`--self-test` uses every part of the program in the real window, to find any part that an install lacks."""

import sys
import tempfile
import traceback
from pathlib import Path

from graphviz_svm.window.self_test import exports, lessons, modules, readers, views
from graphviz_svm.window.self_test.driving import SelfTestError, require, settle
from graphviz_svm.window.window import Window

__all__ = ["self_test", "settle"]

_CHECKS = views.check, readers.check, exports.check, lessons.check, modules.check
"""Each is given the window and an empty folder, and says what it covered."""


def self_test(window: Window) -> int:
    covered = []
    try:
        for check in _CHECKS:
            with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as folder:
                covered.append(check(window, Path(folder)))
            require(not window.errors.count, "an exception was raised")
    except Exception as error:
        if window.errors.count and window.errors.log_path.is_file():
            print(window.errors.log_path.read_text("utf-8"), file=sys.stderr)
        if not isinstance(error, SelfTestError):
            traceback.print_exc()
        print(f"Self-test failed: {error}.", file=sys.stderr)
        return 1
    print(f"Self-test passed: {'; '.join(covered)}.")
    return 0
