"""A straightening is a homeomorphism of the plane that makes a drawn boundary the maximal-margin line."""
