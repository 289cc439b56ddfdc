"""Bringing files into the window."""
