"""All the hyperplanes that separate a sample, in 1-D and 2-D, and ways of choosing among them."""
