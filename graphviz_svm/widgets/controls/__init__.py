"""The controls and the table beside the views."""
