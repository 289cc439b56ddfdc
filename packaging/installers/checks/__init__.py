"""`dev.py installer --test`: the files in `dist/`, installed and run as a student would."""
