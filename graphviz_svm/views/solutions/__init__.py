"""The Solutions view: the family of SVMs over the offset b, or over λ."""
