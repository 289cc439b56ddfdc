"""This package makes the window work without a mouse or without sight, by keys, focus, names and descriptions."""
