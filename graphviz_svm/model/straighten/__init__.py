"""Straightening a drawn boundary: a homeomorphism of the plane that makes it the maximal-margin line."""
