"""The textbooks' training algorithms keep every step, to be watched. The real solver is in `model/svm`."""
