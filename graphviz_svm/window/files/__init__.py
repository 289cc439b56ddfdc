"""This package brings work into the window and keeps it: it opens, imports, saves and autosaves."""
