"""Draw a boundary: any separating curve, and the map that makes it the maximal-margin line."""
