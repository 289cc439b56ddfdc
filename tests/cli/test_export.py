import json
import os
import subprocess
import sys
from pathlib import Path

import numpy as np
import pytest
from PIL import Image

from graphviz_svm.cli import main
from graphviz_svm.export import animation
from graphviz_svm.export.figures import SceneSnapshot
from graphviz_svm.files.scenes import Display, Saved, save_scene
from graphviz_svm.model.box import Box
from graphviz_svm.scene import edits, examples

ROOT = Path(__file__).parents[2]
MOONS = examples.generated("moons")


@pytest.fixture(autouse=True)
def files(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    X, y = MOONS.sample
    np.savetxt("moons.csv", np.c_[X + 2, y], delimiter=",", header="x,y,class", comments="")
    save_scene(Path("moons.svmscene"), Saved(MOONS, Display()))
    view = Display(camera=Box(70, 70, 90, 90), morph=0.4)
    save_scene(Path("apart.svmscene"), Saved(examples.generated("separable"), view))
    Path("broken.svmscene").write_text("{")


def in_new_process(code):
    """With no display, and a platform chosen that could not start."""
    environment = {name: value for name, value in os.environ.items() if "DISPLAY" not in name}
    environment |= {"QT_QPA_PLATFORM": "xcb", "PYTHONPATH": str(ROOT)}
    command = [sys.executable, "-c", f"import sys\nfrom graphviz_svm.cli import main\n{code}"]
    return subprocess.run(command, env=environment, capture_output=True, text=True, timeout=120)


def export(line):
    return main(["export", *line.split()])


def exported_values(line):
    assert export(f"{line} --output out.csv") == 0
    return np.loadtxt("out.csv", delimiter=",", skiprows=1, usecols=-1, encoding="utf-8")


def test_it_needs_no_display_and_says_nothing():
    done = in_new_process(
        "for ending in 'png', 'svg', 'pdf':\n"
        "    assert main(f'export moons.csv --kernel rbf --size 640x480 --output a.{ending}'.split()) == 0"
    )
    assert (done.returncode, done.stdout, done.stderr) == (0, "", "")
    with Image.open("a.png") as image:
        assert image.size == (640, 480)
    assert "objective at each offset" in Path("a.svg").read_text("utf-8")
    assert Path("a.pdf").read_bytes().startswith(b"%PDF")


def test_tables_and_scripts_load_neither_qt_nor_pillow():
    done = in_new_process(
        "assert main(['export', 'moons.csv', '--output', 'a.csv']) == 0\n"
        "assert main(['export', 'moons.svmscene', '--output', 'a.py']) == 0\n"
        "assert not {'PySide6', 'pyqtgraph', 'PIL'} & set(sys.modules)\n"
        "import runpy; runpy.run_path('a.py')"
    )
    assert (done.returncode, done.stderr) == (0, "")
    assert f"offset b: {SceneSnapshot(MOONS).svms().solved.offset}" in done.stdout


@pytest.mark.parametrize(
    "options",
    [
        "",
        "--x y --C 3",
        "--offset -2",
        "--kernel rbf --lambda 0.01",
        "--kernel rbf --gamma 2 --hard",
        "--kernel poly --degree 3 --coef0 0.5 --gamma 0.2 --offset 1",
    ],
)
def test_a_data_file_gives_the_svm_of_solve(options, capsys):
    assert main(["solve", "moons.csv", "--json", *options.split()]) == 0
    expected = json.loads(capsys.readouterr().out)["decision_values"]
    np.testing.assert_allclose(exported_values(f"moons.csv {options}"), expected, atol=1e-7)


@pytest.mark.parametrize(
    ("options", "changes"),
    [
        ("", {}),
        ("--C 9", {"strength": 9}),
        ("--gamma 3 --offset 0.5", {"rbf_gamma": 3, "offset": 0.5}),
        ("--kernel poly --lambda 0.1", {"kernel_name": "poly", "strength_name": "lambda", "strength": 0.1}),
    ],
)
def test_a_scene_keeps_its_model_but_for_the_options(options, changes):
    expected = SceneSnapshot(edits.with_model(MOONS, **changes)).svms().solved.values
    np.testing.assert_allclose(exported_values(f"moons.svmscene {options}"), expected, atol=1e-7)


def test_a_hard_margin_whose_best_offset_is_the_last_possible_one():
    Path("three.csv").write_text("x,y,class\n3,3,1\n4,3,1\n1,1,-1\n")
    np.testing.assert_allclose(exported_values("three.csv --hard"), [1, 1.5, -1])


def test_a_scene_keeps_its_view(qapp):
    assert export("apart.svmscene --view sheet --output a.SVG") == 0
    svg = Path("a.SVG").read_text("utf-8")
    assert "40 % stretched" in svg
    assert ">80<" in svg
    assert "Objective" not in svg


def test_the_words_the_layers_and_a_comparison(qapp):
    options = "--view plain --kernel rbf --title Mine --no-caption --hide margins,shading --show slack --compare C=2,30"
    assert export(f"moons.csv {options} --output a.svg") == 0
    svg = Path("a.svg").read_text("utf-8")
    assert all(f">{text}" in svg for text in ("Mine<", "C = 2<", "C = 30<", "slack<", "RBF kernel, gamma ="))
    assert not any(text in svg for text in (">margin<", "It makes"))


@pytest.mark.parametrize(
    ("options", "frames"), [("--animate lift", 3), ("--view plain-svm --animate C --range 1,9", 4)]
)
def test_the_lift_and_c_are_animated(qapp, monkeypatch, options, frames):
    monkeypatch.setattr(animation, "_PICTURES", 3)
    assert export(f"moons.csv {options} --size 480x270 --output a.gif") == 0
    with Image.open("a.gif") as gif:
        assert gif.n_frames == frames


@pytest.mark.parametrize(
    ("line", "frames"),
    [("apart.svmscene", 5), ("apart.svmscene --animate sweep", 8), ("moons.csv", 8), ("moons.csv --view sheet", 5)],
)
def test_a_gif_is_the_morph_where_there_is_one(qapp, monkeypatch, line, frames):
    monkeypatch.setattr(animation, "_PICTURES", 5)
    assert export(f"{line} --size 480x270 --output a.gif") == 0
    with Image.open("a.gif") as gif:
        assert (gif.size, gif.n_frames) == ((480, 270), frames)


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("moons.csv --output a.jpg", ".png, .svg"),
        ("moons.csv --output gone/a.png", "no folder"),
        ("moons.csv --output ./moons.csv", "would overwrite"),
        (f"moons.csv --output {'a' * 300}.py", "could not be written"),
        ("gone.csv --output a.png", "gone.csv"),
        ("broken.svmscene --output a.png", "broken.svmscene"),
        ("moons.svmscene --x 1 --output a.png", "--x chooses from a data file"),
        ("moons.csv --size 10x500 --output a.png", "from 200 to 8000"),
        ("moons.csv --size 4000x500 --output a.gif", "from 200 to 2000"),
        ("moons.csv --size 500x500 --output a.csv", "--size is for figures"),
        ("moons.csv --animate morph --output a.png", ".gif"),
        ("moons.csv --view line --output a.gif", "Nothing would move"),
        ("moons.csv --view svm --animate morph --output a.gif", "Nothing would move"),
        ("moons.csv --title T --output a.py", "--title is for figures"),
        ("moons.csv --hide grid --show grid --output a.png", "both --hide and --show"),
        ("moons.csv --show pushes --output a.png", "Only --view plain"),
        ("moons.csv --compare size=1,2 --output a.png", "--compare takes one of C,"),
        ("moons.csv --compare C=1 --output a.png", "from 2 to 9 values"),
        ("moons.csv --compare C=1,x --output a.png", "“x” is not a number"),
        ("moons.csv --compare C=0,1 --output a.png", "C must be between"),
        ("moons.csv --compare kernel=rbf,3 --output a.png", "linear, poly or rbf"),
        ("moons.csv --compare degree=1,2.5 --output a.png", "whole number"),
        ("moons.csv --compare C --view line --output a.png", "does not depend on C"),
        ("moons.csv --compare C --output a.gif", "side by side"),
        ("moons.csv --animate gamma --output a.gif", "has no gamma"),
        ("moons.csv --kernel rbf --view lift --animate gamma --output a.gif", "kernel of its own"),
        ("moons.csv --animate C --range 1 --output a.gif", "two different ends"),
        ("moons.csv --range 1,2 --output a.gif", "--range goes with"),
        ("moons.csv --gamma 2 --output a.png", "--gamma needs"),
        ("moons.csv --kernel poly --degree 20 --output a.png", "at most 10"),
        ("moons.csv --C 1e30 --output a.png", "--C must be"),
        ("moons.csv --offset 1e200 --output a.png", "1e100"),
    ],
)
def test_bad_input_gets_one_message_and_no_file(qapp, capsys, line, cause):
    before = {path: path.read_bytes() for path in Path().iterdir()}
    assert export(line) == 2
    out, err = capsys.readouterr()
    assert (out, err.count("\n")) == ("", 1)
    assert cause in err
    assert {path: path.read_bytes() for path in Path().iterdir()} == before
