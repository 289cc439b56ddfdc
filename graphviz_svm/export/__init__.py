"""Figures, animations, tables of points and scripts."""
