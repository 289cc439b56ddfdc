"""`dev.py installer`."""

import argparse
import sys

from dev_common import SetupError, say

from installers import conda, runtime
from installers.build import build
from installers.checks.suite import built_targets, check
from installers.commands import BuildError
from installers.targets import TARGETS


def main() -> int:
    parser = argparse.ArgumentParser(prog="python packaging/dev.py installer", description="Build installers in dist/.")
    parser.add_argument("targets", nargs="*", metavar="TARGET", help=", ".join(TARGETS))
    parser.add_argument(
        "--test", action="store_true", help="build the targets and check them as installed; with none, check dist/"
    )
    parser.add_argument("--update-pins", action="store_true", help="pin the newest Python that suits each target")
    parser.add_argument("--python", action="store_true", help="print the path of the pinned Python for this computer")
    args = parser.parse_args()
    if not set(args.targets) <= set(TARGETS) or not (args.targets or args.test or args.update_pins or args.python):
        parser.error(f"choose from {', '.join(TARGETS)}, or give --test")
    targets = [TARGETS[name] for name in dict.fromkeys(args.targets)]
    try:
        if args.update_pins:
            conda.update_pins()
        if args.python:
            print(runtime.pinned_python())
        for target in targets:
            build(target)
        return check(targets or built_targets()) if args.test else 0
    except (SetupError, BuildError) as error:
        say(str(error))
        return 1 if isinstance(error, BuildError) else 2
    except KeyboardInterrupt:
        return 130


sys.exit(main())
