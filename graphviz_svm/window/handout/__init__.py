"""This package makes and shows handouts, which are scenes with a note and with hidden and locked controls."""
