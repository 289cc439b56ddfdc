"""These controls stand beside the views."""
