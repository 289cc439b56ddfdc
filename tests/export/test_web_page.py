"""A web page has the painter's pictures, a slider that starts at the scene, and the user's text as text."""

import io
from base64 import b64decode, b64encode
from dataclasses import replace
from hashlib import sha256
from html.parser import HTMLParser
from threading import Event

import numpy as np
import pytest
from PIL import Image

from graphviz_svm.cli import main
from graphviz_svm.export import animation, sliders
from graphviz_svm.export.figures import ExportError, Figure, SceneSnapshot, Size
from graphviz_svm.export.maker import FigureMaker
from graphviz_svm.export.web_page import Recording, Shot, allowance, web_page
from graphviz_svm.model.cancel import Cancelled
from graphviz_svm.scene import edits, examples
from graphviz_svm.scene.saved import Display
from graphviz_svm.scene.scene import Scene
from graphviz_svm.window.slides.deck import Slide, encode, recorded

MOONS, SEPARABLE, SIZE = examples.generated("moons"), examples.generated("separable"), Size(480, 270)
HOSTILE = """"'></title></option><script>alert(1)</script><img src=x onerror=alert(2)>&amp;{options}<!--"""


class Parsed(HTMLParser):
    def __init__(self, html):
        super().__init__()
        self.tags, self.texts = [], []
        self.feed(html.decode())

    def handle_starttag(self, tag, attributes):
        self.tags.append((tag, dict(attributes)))

    def handle_data(self, text):
        if text.strip():
            self.texts.append((self.tags[-1][0], text))

    def all(self, name):
        return [attributes for tag, attributes in self.tags if tag == name]

    def text_of(self, name):
        return [text for tag, text in self.texts if tag == name]


def image_of(attributes):
    return Image.open(io.BytesIO(b64decode(attributes["src"].removeprefix("data:image/png;base64,")))).convert("RGBA")


@pytest.fixture
def maker(figure_painter, monkeypatch):
    monkeypatch.setattr(animation, "_PICTURES", 4)
    return FigureMaker(figure_painter)


def test_a_frame_laid_over_the_picture_is_the_figure_at_that_value(maker):
    scene = edits.with_strength(MOONS, "C", 3)
    figure = Figure("plain-svm", "html", SIZE, "C", caption=False, hide=frozenset({"legend"}), values=(0.1, 100))
    page = Parsed(maker.file(SceneSnapshot(scene), figure))
    picture, *frames = page.all("img")
    assert [frame["data-label"] for frame in frames] == ["C = 0.1", "C = 3", "C = 10", "C = 100"]
    assert page.all("template")[0]["data-start"] == "1"
    assert len({frame["alt"] for frame in frames}) > 2
    for frame, C in ((frames[1], 3), (frames[3], 100)):
        still = replace(figure, format="png", motion=None, values=())
        png = maker.file(SceneSnapshot(edits.with_strength(scene, "C", C)), still)
        shown = np.array(Image.alpha_composite(image_of(picture), image_of(frame)).convert("RGB"), float)
        assert np.abs(shown - Image.open(io.BytesIO(png))).mean() < 1.5


@pytest.mark.parametrize(
    ("view", "changes", "motions"),
    [
        ("plain", {"hard": True, "kernel_name": "linear"}, []),
        ("plain", {"hard": False, "kernel_name": "rbf"}, ["gamma", "C"]),
        ("line", {}, []),
        ("explore", {}, ["morph", "sweep"]),
    ],
)
def test_unasked_a_slider_moves_only_what_the_svm_has(view, changes, motions):
    snapshot = SceneSnapshot(edits.with_model(MOONS, **changes))
    assert sliders.motions_for(Figure(view, "html", SIZE), snapshot) == motions


def test_what_cannot_move_is_still_unless_it_was_asked_to_move(maker):
    snapshot = SceneSnapshot(Scene())
    assert len(Parsed(maker.file(snapshot, Figure("sheet", "html", SIZE))).all("img")) == 1
    with pytest.raises(ExportError, match="There is no"):
        maker.file(snapshot, Figure("sheet", "html", SIZE, "morph"))


def test_it_reports_its_progress_and_can_be_stopped(maker):
    stages, maker.cancel = [], Event()

    def report(stage):
        stages.append(stage)
        if "picture 2" in stage:
            maker.cancel.set()

    maker.report = report
    with pytest.raises(Cancelled):
        maker.file(SceneSnapshot(SEPARABLE), Figure("sheet", "html", SIZE))
    assert stages[-1].endswith("picture 2 of 4")


def test_ten_heavy_slides_are_thinned_to_under_five_megabytes():
    frames = [Shot(bytes(60_000), "words " * 200, str(index)) for index in range(21)]
    thin = Recording("Slide", Shot(bytes(90_000), ""), frames, 1).thinned(allowance(10) / 10)
    labels = [frame.label for frame in thin.frames]
    assert (labels[0], labels[thin.start], labels[-1]) == ("0", "1", "20")
    assert not thin.thinned(200_000).frames
    assert 4_000_000 < len(web_page("Deck", [thin] * 10)) < 5_000_000


def test_a_deck_keeps_hostile_text_as_text_and_loads_nothing(qapp, tmp_path):
    scene = replace(edits.with_model(SEPARABLE, hard=True), class_names=(HOSTILE, "<b>"))
    asking = recorded(scene, Display(tab="plain", panes=("plain-svm",), concealed=True))
    deck = Slide(asking, HOSTILE, HOSTILE + " notes"), Slide(asking, "End", "Thanks", layout="text")
    (tmp_path / "d.svmlesson").write_bytes(encode(deck, HOSTILE))
    assert main(["export", str(tmp_path / "d.svmlesson"), "--output", str(tmp_path / "d.html")]) == 0
    page = Parsed((tmp_path / "d.html").read_bytes())
    assert page.text_of("title") == [HOSTILE]
    assert page.text_of("h2") == page.text_of("option") == [f"1. {HOSTILE}", f"1. {HOSTILE} (the answer)", "2. End"]
    question, answer, end = (image["alt"] for image in page.all("img"))
    assert f"Class {HOSTILE} has 12 points" in question
    assert "alert(2)>&amp;{options}<!-- notes" in question
    assert ("boundary" in question, "boundary" in answer, end) == (False, True, "End\nThanks")
    for _, attributes in page.tags:
        assert not [name for name in attributes if name.startswith("on") or name == "href"]
        assert attributes.get("src", "data:").startswith("data:")
    policy = next(meta["content"] for meta in page.all("meta") if "http-equiv" in meta)
    for tag in ("script", "style"):
        (code,) = page.text_of(tag)
        assert f"{tag}-src 'sha256-{b64encode(sha256(code.encode()).digest()).decode()}'" in policy
