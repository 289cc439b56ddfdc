"""This package exports figures, animations, tables of points and scripts."""
