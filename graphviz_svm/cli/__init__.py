"""This package is the command line. Nothing here imports Qt until a window is wanted."""

import argparse
import builtins
import gc
import importlib
import os
import sys
from pathlib import Path

from graphviz_svm import __version__
from graphviz_svm.cli.display import DisplayError, start_qt
from graphviz_svm.runtime.blas import use_one_blas_thread

_PROGRAM = "graphviz-svm"
_COMMANDS = "solve", "export", "mark"
"""Each is a module of this package, loaded only when it is asked for."""
_BAD_INPUT, _INTERRUPTED = 2, 130


def _parser(command: str | None) -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(
        prog=_PROGRAM,
        description="See what a support vector machine does. With no command, this opens the window.",
        epilog=f"commands: {', '.join(_COMMANDS)}. They need no display; see '{_PROGRAM} COMMAND --help'.",
    )
    if command is not None:
        importlib.import_module(f"{__name__}.{command}").add_parser(parser.add_subparsers())
        return parser
    parser.add_argument("file", nargs="?", type=Path, metavar="FILE", help="a file to open")
    parser.add_argument("--version", action="version", version=f"{_PROGRAM} {__version__}")
    parser.add_argument("--self-test", action="store_true", help="check every part in the real window, and exit")
    parser.set_defaults(run=_open_window)
    return parser


def _open_window(args: argparse.Namespace) -> int:
    if args.file is not None and not args.file.exists():
        raise ValueError(f"There is no file “{args.file}”.")
    # Two savings for the launch. PySide's import hook reads the source of every later module, to look for a
    # `__feature__` that nothing here uses. And the window collects garbage by a timer of its own.
    gc.disable()
    plain_import = builtins.__import__
    start_qt()
    builtins.__import__ = plain_import
    from graphviz_svm.window.app import run

    gc.freeze()  # modules never become garbage, so no collection need look through them
    if not args.self_test:
        return run(args.file)
    import tempfile

    from graphviz_svm.window.self_test import self_test

    # The user's settings, recent files and progress neither sway the test nor are changed by it.
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as home:
        os.environ["GRAPHVIZ_SVM_HOME"] = home
        return run(script=self_test)


def main(argv: list[str] | None = None) -> int:
    for stream in ("stdout", "stderr"):
        if getattr(sys, stream) is None:  # as on Windows, for a program that has no console
            setattr(sys, stream, open(os.devnull, "w", encoding="utf-8"))  # noqa: SIM115
    arguments = sys.argv[1:] if argv is None else argv
    command = arguments[0] if arguments and arguments[0] in _COMMANDS else None
    args = _parser(command).parse_args(arguments)
    if command:
        use_one_blas_thread()
    try:
        status = args.run(args)
        sys.stdout.flush()
    except (ValueError, DisplayError) as error:
        print(f"{_PROGRAM}: {error}", file=sys.stderr)
        return _BAD_INPUT
    except KeyboardInterrupt:
        return _INTERRUPTED
    except BrokenPipeError:
        # The reader, such as `head`, has seen enough. Python must not try to flush to it again at exit.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return 0
    return status
