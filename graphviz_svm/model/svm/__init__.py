"""This package solves the support vector machine with a free or a fixed offset. Start at `solve.py`.

Tests compare it with Clarabel, scikit-learn, linear programs and textbook values, and weights with repeated rows.
Rational arithmetic checks the KKT conditions on unscaled and far-off data, and mistakes and support vectors on tied
grids in units from 1e-9 to 1e9.
"""
