"""Setting type: plain labels, captions, subscripts, and the buttons that have them."""
