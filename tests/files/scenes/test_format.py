import json
import re
import sys
from dataclasses import replace
from pathlib import Path

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from graphviz_svm.files.scenes import Display, Saved, SceneFileError, decode, encode, is_scene_file, load_scene
from graphviz_svm.model.box import Box
from graphviz_svm.paths import resource
from graphviz_svm.scene import edits, examples
from graphviz_svm.scene.scene import (
    MAX_COORDINATE,
    MAX_POINTS,
    MAX_SCENE_DEGREE,
    Domain,
    Model,
    Points,
    Recipe,
    Scale,
    Scene,
    UserLine,
)
from graphviz_svm.scene.shared_settings import SMOOTH
from graphviz_svm.views import VIEWS
from graphviz_svm.views.explore.settings import GRAPH, OLD_WIDEST, STRETCH, SWAPPED, WEDGE
from tests.sections import having, section_of

SAMPLE = Path(__file__).with_name("version-1.svmscene")
TEXT = SAMPLE.read_text("utf-8")

coordinates = st.floats(-MAX_COORDINATE, MAX_COORDINATE)
pairs = st.tuples(coordinates, coordinates)
ranges = pairs.map(lambda ends: tuple(sorted(ends)))
boxes = st.builds(lambda x, y: Box(x[0], y[0], x[1], y[1]), ranges, ranges)
positive = st.floats(0, sys.float_info.max, exclude_min=True)
names = st.text(st.characters(exclude_categories=("Cc", "Cs", "Zl", "Zp")), max_size=12)
scales = st.none() | st.builds(Scale, coordinates, positive)
views = st.builds(
    Display,
    st.none() | boxes,
    st.floats(0, 1),
    st.booleans(),
    st.none() | ranges,
    st.sampled_from([None, *VIEWS["explore"].pane_names]),
)
models = st.builds(
    Model,
    st.sampled_from(["linear", "poly", "rbf"]),
    st.integers(1, MAX_SCENE_DEGREE),
    positive,
    st.just(0.0) | positive,
    positive,
    st.sampled_from(["C", "lambda"]),
    st.floats(1e-22, 1e22),
    st.booleans(),
    st.none() | coordinates,
)
recipes = st.builds(
    Recipe,
    st.sampled_from(list(examples.FAMILIES)),
    st.integers(2, MAX_POINTS),
    st.floats(0, 100),
    st.integers(0, 999_999),
)


@st.composite
def scenes(draw):
    rows = draw(st.lists(st.tuples(coordinates, coordinates, st.sampled_from([-1, 1]), st.booleans()), max_size=8))
    table, angle = np.array(rows, dtype=float).reshape(-1, 4), draw(st.floats(0, 7))
    scene = Scene(
        dimension=draw(st.sampled_from([1, 2])),
        line=UserLine(draw(pairs), (np.cos(angle), np.sin(angle)), draw(coordinates)),
        origin=draw(pairs),
        domain=Domain(draw(boxes.filter(lambda box: box.width and box.height)), draw(st.booleans())),
        model=draw(models),
        title=draw(names),
        axis_names=draw(st.tuples(names, names)),
        class_names=draw(st.tuples(names, names)),
        recipe=draw(st.none() | recipes),
        scales=draw(st.tuples(scales, scales)),
    )
    scene = having(scene, {each: draw(st.booleans()) for each in (SMOOTH, GRAPH, WEDGE, STRETCH, OLD_WIDEST, SWAPPED)})
    return edits.with_points(scene, Points(table[:, :2], (table[:, 2] > 0).astype(int), table[:, 3] > 0))


@given(scenes(), views)
def test_any_scene_comes_back_to_the_last_bit(scene, view):
    data = encode(Saved(scene, view))
    back = decode(data)
    assert back == (scene, view)
    assert back.scene.points.places.tobytes() == scene.points.places.tobytes()
    assert len(json.loads(data, parse_constant=pytest.fail)["points"]) == len(scene.points)


def test_every_example_comes_back():
    for scene in (Scene(), *examples.TEXTBOOK, *map(examples.generated, examples.FAMILIES)):
        assert decode(encode(Saved(scene))).scene == scene


def test_a_file_of_version_1_keeps_its_meaning():
    places = np.array([[0.1, 0.1 + 0.2], [-1, 2], [1e-7, -3], [3, 3]])
    assert load_scene(SAMPLE) == (
        Scene(
            Points(places, np.array([1, 0, 0, 1]), np.array([False, True, False, False])),
            line=UserLine((0.5, -0.25), (0.6, -0.8), 0.125),
            origin=(1, 2),
            domain=Domain(Box(-4, -6, 5, 7), locked=True),
            model=Model("rbf", 3, 0.5, 2, 0.25, "lambda", 0.01, hard=True, offset=-0.75),
            title="Größe & <b>weight",
            axis_names=("Age", "=1+1"),
            class_names=("no", "yes"),
            recipe=Recipe("moons", 4, 0.15, 7),
            scales=(Scale(37.5, 10.25), None),
        ),
        Display(Box(-2, -1, 3, 4), 0.4, True, (-3, 2), "sheet", more=True, details=True),
    )
    expected = json.loads(TEXT) | {"version": 4}
    expected["view"] |= {"more": True, "details": True, "hidden": []}
    assert json.loads(encode(load_scene(SAMPLE))) == expected


@pytest.mark.parametrize("path", sorted(SAMPLE.parent.glob("*.svmscene")), ids=lambda path: path.stem)
def test_a_file_of_any_version_is_saved_again_as_the_newest_with_nothing_lost(path):
    saved = load_scene(path)
    data = encode(saved)
    assert (json.loads(data)["version"], decode(data)) == (4, saved)


def test_the_manual_s_file_opens_and_every_key_is_documented():
    manual = resource("manual", "scenes.md").read_text("utf-8")
    scene = decode(manual.split("```json")[1].split("```")[0].encode()).scene
    assert (scene.count, scene.model.hard) == (3, True)
    assert scene.line.normal == pytest.approx((0.6, 0.8))
    assert scene.domain.box.holds(scene.points.places).all()
    for key in {path[-1] for path in paths(json.loads(TEXT)) if isinstance(path[-1], str)}:
        assert re.search(rf"[`.]{key}[`.]", manual)


def test_a_domain_with_no_width_is_given_some():
    box = decode(TEXT.replace("[-4.0, 5.0]", "[2, 2]").encode()).scene.domain.box
    assert (box.left < 2 < box.right, box.width < 1e-9, box.height) == (True, True, 13)


def test_a_name_that_is_not_unicode_is_still_saved():
    assert decode(encode(Saved(Scene(title="caf\udce9\n.csv")))).scene.title == "caf? .csv"


def test_a_newer_file_is_refused_whatever_it_holds():
    with pytest.raises(SceneFileError, match="newer version of graphviz-svm"):
        decode(b'{"points": "elsewhere", "version": 5, "format": "graphviz-svm scene"}')


@pytest.mark.parametrize(
    ("old", "new", "cause"),
    [
        ("[3.0, 3.0, 1]", "[3.0, 3.0, 0]", r"points\[3\]\[2\]"),
        ("[3.0, 3.0, 1]", "[3.0, 1e101, 1]", r"points\[3\]\[1\]"),
        ("[3.0, 3.0, 1]", "[3.0, 1e999, 1]", "out of range"),
        ("[3.0, 3.0, 1]", "[3.0, NaN, 1]", "damaged"),
        ("[3.0, 3.0, 1]", "[3.0, 3.0, 1]," * MAX_POINTS + "[0, 0, 1]", "limit is 100,000"),
        ("[0.6, -0.8]", "[0, 0]", "line.normal"),
        ("[-4.0, 5.0]", "[5, -4]", "domain.x"),
        ('"degree": 3', '"degree": 11', "model.poly.degree"),
        ('"value": 0.01', '"value": 0', "model.value"),
        ('"gamma": 0.25', '"gamma": -1', "model.rbf.gamma"),
        ('"set_aside": [2]', '"set_aside": [5]', "set_aside"),
        ('"moons"', '"suns"', "sample.family"),
        ('"hard_margin"', '"hard_margn"', "unknown field `hard_margn`"),
        ('"snap": true', '"snap": ' + "[" * 100_000, "damaged"),
    ],
    ids=lambda text: text[:24],
)
def test_a_fault_is_named(old, new, cause):
    with pytest.raises(SceneFileError, match=cause):
        decode(TEXT.replace(old, new).encode())


def test_a_file_cut_short_anywhere_is_refused():
    data = TEXT.strip().encode()
    for length in range(len(data)):
        with pytest.raises(SceneFileError):
            decode(data[:length])


def paths(value, path=()):
    items = value.items() if isinstance(value, dict) else enumerate(value) if isinstance(value, list) else ()
    for key, inner in items:
        yield (*path, key)
        yield from paths(inner, (*path, key))


def refused_or_sound(data):
    """Either one short sentence, or a scene that works and can be saved again."""
    try:
        saved = decode(data)
    except SceneFileError as error:
        message = str(error)
    else:
        assert decode(encode(saved)) == saved
        assert 0 < saved.scene.lam < np.inf
        assert saved.scene.offset_limit >= 1
        return
    assert "\n" not in message
    assert len(message) < 300


def test_every_value_replaced_by_every_kind_of_nonsense():
    nonsense = [None, True, 0, -1, 5e-324, 1e100, -1.7e308, 10**400, 2**63, "", "\ud800", "x" * 999, [], [0, 0], {}]
    for *parents, key in paths(json.loads(TEXT)):
        for value in nonsense:
            holder = tree = json.loads(TEXT)
            for step in parents:
                holder = holder[step]
            holder[key] = value
            refused_or_sound(json.dumps(tree).encode())


@given(st.lists(st.tuples(st.integers(0, len(TEXT)), st.integers(0, 4), st.binary(max_size=4)), min_size=1, max_size=3))
def test_damaged_bytes_raise_nothing_else(wounds):
    data = bytearray(TEXT.encode())
    for start, length, filling in wounds:
        data[start : start + length] = filling
    refused_or_sound(bytes(data))


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_a_scene_is_told_by_its_content_after_any_editor(tmp_path, encoding):
    path = tmp_path / "lecture.csv"
    shuffled = dict(reversed(json.loads(TEXT).items()))
    path.write_text(json.dumps(shuffled, indent=80, ensure_ascii=False), encoding, newline="\r\n")
    assert is_scene_file(path)
    assert load_scene(path) == load_scene(SAMPLE)


def test_other_files_are_not_scenes(tmp_path):
    for name, text in {"a.svmscene": "x,y,label\n1,2,1\n", "b.json": '{"format": "other"}', "c.csv": ""}.items():
        (tmp_path / name).write_text(text)
        assert not is_scene_file(tmp_path / name)
    assert not is_scene_file(tmp_path)
    assert not is_scene_file(tmp_path / "missing.svmscene")
    with pytest.raises(SceneFileError, match="Cannot open"):
        load_scene(tmp_path / "missing.svmscene")


def test_edits_keep_a_scene_s_identity_and_a_file_does_not():
    scene = examples.generated("moons")
    assert examples.with_dimension(replace(scene, title="other"), 1).identity is scene.identity
    assert decode(encode(Saved(scene))).scene.identity is not scene.identity


def test_a_file_of_version_1_keeps_the_settings_of_every_view():
    path = SAMPLE.with_name("version-1-views.svmscene")
    scene, view = saved = load_scene(path)
    parts = "sheet", "feature", "drawn", "study", "rule", "path", "stability", "bounds", "deviations"
    assert [tuple(section_of(scene, part).values()) for part in parts] == [
        (True, False, True, False, True, True, 0),
        (-0.25, 0.5, 3, (1, 2), (), ()),
        (((0, -3), (1, 0), (-0.5, 3)), 0.4),
        (50, 20, 4, 2.5, "y", 0.5),
        ("least-clipped", 0.5, True),
        ("lambda", "alpha", True),
        ("1/(n-1)", 0.25, (-1, 0.5), True),
        (0.5, 0.01, 0.2, 1000, "lambda"),
        (30, 10, 9),
    ]
    assert [cloud.centre[0] for cloud in scene.truth.distribution.components] == [1.44, -1.44]
    assert (view.tab, view.enlarged) == ("bounds", "bounds-n")
    expected = json.loads(path.read_text("utf-8")) | {"version": 4}
    expected["view"] |= {"more": False, "details": False, "hidden": []}
    expected["sheet"]["rain"] = 0
    expected["feature"] |= {"bumps": [], "weights": []}
    assert json.loads(encode(saved)) == expected
