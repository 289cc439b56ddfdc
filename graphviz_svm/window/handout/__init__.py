"""Hidden and locked controls, and the scenes that are handed out with them."""
