"""The view Offset rules: the ways to choose b, side by side."""
