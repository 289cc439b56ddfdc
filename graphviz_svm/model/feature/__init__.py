"""The rubber sheet in the feature space of a kernel, and the kernel that it induces."""
