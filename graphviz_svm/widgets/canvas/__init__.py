"""Every pane is made of these parts: a plot, things to draw on it, and gestures."""
