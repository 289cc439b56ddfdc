"""The lessons' dock. Only `menu` is loaded before a lesson is asked for."""
