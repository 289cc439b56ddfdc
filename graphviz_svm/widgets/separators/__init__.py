"""The views that compare all separating lines share this pane and this chart."""
