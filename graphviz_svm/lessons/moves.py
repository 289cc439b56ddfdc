"""Steps of the released course have been split and moved since. What a student had done goes with them."""

EDITION = 2
"""Progress that was saved under an earlier edition of the course is moved when it is read."""

Place = tuple[str, str]
"""A step is known by its lesson's key and its title."""

RENAMED: dict[Place, str] = {
    ("hulls-and-forces", "A small C shrinks the hulls"): "What C does to the hulls",
    ("sheet-2d", "What the sheet cannot do"): "A line that makes a mistake",
}
"""These steps have only had a new title. The old one is never used again, so a renaming needs no new edition."""

_BOUND = "stability-to-bound"

MOVES: dict[Place, tuple[Place, ...]] = {
    ("margin", "Two margins"): (("margin", "A line is a formula"), ("margin", "Two margins")),
    ("support-vectors", "No point can push too hard"): (("hulls-and-forces", "No point can push too hard"),),
    ("kernels", "Lift the points"): (("lift", "Lift the points"),),
    (_BOUND, "What is to be bounded"): (
        ("risk", "A loss that stops at 1"),
        ("risk", "The training risk"),
        ("risk", "The true risk"),
        ("risk", "The deviation"),
        ("risk", "A promise for nearly every sample"),
    ),
    (_BOUND, "Near offsets behave alike"): (("net", "Two offsets, two SVMs"), ("net", "Near offsets behave alike")),
    (_BOUND, "A few offsets stand for all"): (
        ("net", "How near is near enough?"),
        ("net", "A few offsets stand for all"),
        ("net", "Add up the chances"),
    ),
    (_BOUND, "The bound, and when it says nothing"): (
        (_BOUND, "The price of a free offset"),
        (_BOUND, "The bound, and when it says nothing"),
    ),
}
