"""This package holds the frozen scene, its edits, and the files that it comes from. It uses no Qt."""
