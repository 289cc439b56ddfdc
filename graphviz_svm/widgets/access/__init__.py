"""The window without a mouse, or without eyes: keys, focus, names and descriptions."""
