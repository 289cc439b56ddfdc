"""What a lesson needs while it is played: its measurements, its formulas, and the student's progress."""
