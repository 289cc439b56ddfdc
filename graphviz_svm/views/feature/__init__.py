"""The Feature space view: the rubber-sheet argument under a polynomial or RBF kernel."""
