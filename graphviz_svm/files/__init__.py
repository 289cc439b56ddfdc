"""This package reads and writes scene files, and reads data tables. Nothing here knows of Qt."""
