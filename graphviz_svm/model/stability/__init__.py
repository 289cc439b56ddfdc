"""This package follows the stability paper: the fixed-offset SVMs, the rules that choose among them, and the bounds."""
