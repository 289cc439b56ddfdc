"""The current scene with its undo history, and the background lanes. No widgets."""
