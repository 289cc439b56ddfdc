"""This package solves the support vector machine with a free or a fixed offset. Start at `solve.py`."""
