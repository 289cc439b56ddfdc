"""Run, test or lint graphviz-svm from a checkout, doing all set-up first. Try `python packaging/dev.py --help`."""

# This file keeps to syntax that any Python can read, so that an old one gets the sentence below.
import os
import sys

if sys.version_info < (3, 11):  # noqa: UP036
    found = sys.version.split()[0]
    sys.exit("graphviz-svm needs Python 3.11 or newer and this is " + found + ": run this command with a newer one.")

if __name__ == "__main__":
    sys.path.insert(0, os.path.dirname(os.path.realpath(__file__)))
    from dev_commands import main

    sys.exit(main(sys.argv[1:]))
