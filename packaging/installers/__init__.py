"""Building and checking the installers. `dev.py installer` runs this package in an environment of its own."""
