import sys
from pathlib import Path

# dev.py's modules are siblings of a script, not a package.
sys.path.append(str(Path(__file__).parents[2] / "packaging"))
