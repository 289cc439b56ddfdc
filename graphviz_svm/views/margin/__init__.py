"""The Margin and error view: what a wide margin promises, against what really happens."""
