"""What the views beyond Explore add to a scene: one frozen value each. They know nothing of `Scene` itself."""
