"""The stability paper: the family of fixed-offset SVMs, the rules that choose among them, and the bounds."""
