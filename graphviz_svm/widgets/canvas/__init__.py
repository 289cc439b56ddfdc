"""What every pane is made of: a plot, things to draw on it, and gestures."""
