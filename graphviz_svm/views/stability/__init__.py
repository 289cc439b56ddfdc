"""The Stability view: what leaving out one point does."""
