"""Explore: the data, the rubber sheet, the SVM with your offset, and the objective."""
