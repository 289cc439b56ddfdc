"""This package holds the mathematics, and never imports Qt."""
