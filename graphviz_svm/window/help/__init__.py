"""What explains the program: hints, the shortcut sheet, and the glossary with its tooltips."""
