"""Presentation mode, and hiding the answer. Neither is loaded until it is asked for."""
