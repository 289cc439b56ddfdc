"""The Experiment view: measured deviations of the clipped risk beside the bounds on them."""
