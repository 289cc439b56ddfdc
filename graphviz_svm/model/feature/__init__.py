"""This package applies the rubber sheet in the feature space of a kernel, and builds the kernel that it induces."""
