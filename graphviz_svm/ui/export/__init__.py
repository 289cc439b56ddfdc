"""Figures, animations, tables and scripts, from the window and from the command line."""
