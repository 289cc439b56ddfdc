"""What a picture is made of, as frozen values that know no Qt.

A pane is a function from a frame and a `Context` to a `Picture`, whose marks say what is drawn, what it is called and
what a drag on it does. `layout.py` derives the legend, the labels' places and the hit tests from that one list.
"""
