"""This package has presentation mode and the hiding of answers. Neither is loaded until it is asked for."""
