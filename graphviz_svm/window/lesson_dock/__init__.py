"""This package is the dock that shows lessons. Only `menu` is loaded before a lesson is asked for."""
