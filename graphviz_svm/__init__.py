"""See what a support vector machine does. Importing this package loads no Qt."""

__version__ = "0.1.0"
