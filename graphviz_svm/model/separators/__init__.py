"""This package describes all the hyperplanes that separate a 1-D or 2-D sample, and ways to choose among them."""
