"""This package holds the current scene with its undo history, and the background lanes. It has no widgets."""
