"""True distributions of labelled points on a bounded domain: their samples, their densities and their risks."""
