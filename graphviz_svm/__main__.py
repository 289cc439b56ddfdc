"""`python -m graphviz_svm` is the `graphviz-svm` command."""

import sys

from graphviz_svm.cli import main

sys.exit(main())
