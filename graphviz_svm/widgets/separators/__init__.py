"""The pane and the chart of the views that compare all separating lines."""
