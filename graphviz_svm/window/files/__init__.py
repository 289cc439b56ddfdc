"""Bringing work into the window, and keeping it: opening, importing, saving and autosave."""
