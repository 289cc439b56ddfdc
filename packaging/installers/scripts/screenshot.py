"""`screenshot.py FILE [DISPLAY]` saves the screen, once it shows a picture that has stopped changing."""

import sys
import time

from PIL import ImageGrab

_COLOURS = 500  # more than an empty desktop or an empty window has

if __name__ == "__main__":
    file, *display = sys.argv[1:]
    last, still = b"", 0
    for _ in range(240):
        picture = ImageGrab.grab(xdisplay=display[0] if display else None)
        drawn = picture.getcolors(_COLOURS) is None
        still, last = (still + 1 if drawn and picture.tobytes() == last else 0), picture.tobytes()
        if still == 4:
            break
        time.sleep(0.5)
    picture.save(file)
    sys.exit(0 if drawn else f"The window drew nothing: see {file}.")
