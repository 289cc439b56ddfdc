"""This package explains the program, with the manual, hints, the shortcut sheet, and the glossary with its tooltips."""
