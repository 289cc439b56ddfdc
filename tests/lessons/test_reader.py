import re

import pytest

from graphviz_svm.lessons import schema
from graphviz_svm.lessons.errors import LessonError
from graphviz_svm.lessons.goals import parse_condition
from graphviz_svm.lessons.markup import Span, filled, parse_text
from graphviz_svm.lessons.reader import load_lesson, parse_lesson
from graphviz_svm.lessons.sniff import is_lesson_file
from graphviz_svm.lessons.staging import EXAMPLES, staged
from graphviz_svm.lessons.typeset import typeset
from graphviz_svm.paths import resource
from graphviz_svm.views import VIEWS, all_quantities

PAGE = resource("manual", "writing-lessons.md").read_text("utf-8")
EXAMPLE = re.search(r"```toml\n(.*?)```", PAGE, re.DOTALL)[1]


def test_the_manuals_example_is_a_lesson():
    first, second = parse_lesson(EXAMPLE, typeset).steps
    assert first.start.scene.sample[0].tolist() == [[3, 3], [4, 3], [1, 1]]
    assert first.goal == (("margin_kept", "≥", 0.95, 0.0),)
    assert second.start.scene.model.hard
    assert second.start.scene.line == first.solution.scene.line != first.start.scene.line
    assert [choice.correct for choice in second.choices] == [False, True]


def test_the_manual_has_every_name():
    keys = (
        *schema.StoredStep.__struct_fields__,
        *schema.File.__struct_fields__,
        *schema.StoredOption.__struct_fields__,
    )
    keys += (
        *schema.StoredPointer.__struct_fields__,
        *(each.name for view in VIEWS.values() for each in view.landmarks),
    )
    assert [name for name in (*all_quantities(), *EXAMPLES, *keys) if not re.search(rf"[`.\[]{name}[`\] ]", PAGE)] == []


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ('"svm_margin < 1.4"', '"svm_margn < 1.4"', "Did you mean `svm_margin`"),
        ('"svm_margin < 1.4"', "\"__import__('os').getcwd() > 1\"", "is not a comparison"),
        ('"svm_margin < 1.4"', '"svm_margin < 1 + 1"', "is not a number"),
        ('"svm_margin < 1.4"', '"margin_kept > 95"', "Write 95 %"),
        ('"svm_margin < 1.4"', '"norm > 95 %"', "takes no %"),
        ('"svm_margin < 1.4"', '"bound < 1"', "is measured in the view `bounds`"),
        ('goal = "svm_margin < 1.4"\n', "", "needs a `goal`"),
        ('["svm"]', '["svn"]', "Did you mean `svm`"),
        ('["svm"]', '["svm", "bounds-n"]', "all of one view"),
        ('["points"]', '["point"]', "Did you mean `points`"),
        ('["points"]', '["views"]', "cannot offer"),
        ('["points"]', "[]", "no `controls`"),
        ("best_offset = true", "best_ofset = true", "there is no key `best_ofset`"),
        ("best_offset = true", 'best_offset = "yes"', "expected true or false"),
        ("correct = true", "", "no choice has correct"),
        ("correct = true", "right = true", "`choice[2]`"),
        ("scene.model.hard_margin = true", 'scene.model.kernel = "rfb"', "`model.kernel`"),
        ("scene.model.hard_margin = true", "scene.model.C = nan", "`model.value`"),
        ("scene.model.hard_margin = true", 'scene.example = "moon"', "Did you mean `moons`"),
        ("scene.model.hard_margin = true", "scene.size = 5", "needs an `example`"),
        ("scene.model.hard_margin = true", "scene.line.normal = [0, 0]", "gives no direction"),
        ("[3, 1, 1]", "[3, 1, 2]", "in `solution`"),
        ("best_offset = true", 'pointers = [{ at = "point 4", label = "x" }]', "`pointers[1]`: there is no point 4"),
        ("best_offset = true", 'pointers = [{ dot = "boundary" }]', "one of `point 1`, `your line`"),
        ("best_offset = true", "pointers = [{ dot = [1, 1], at = [1, 1] }]", "exactly one of"),
        ("best_offset = true", "pointers = [{ dot = [1, nan] }]", "`pointers[1].dot[2]`"),
        ("best_offset = true", 'pointers = [{ dot = [1, "nrm"] }]', "Did you mean `norm`"),
        ("best_offset = true", 'pointers = [{ dot = [1, 1], label = "{length}" }]', "only a `ruler`"),
        ("best_offset = true", 'pointers = [{ dot = [1, 1], label = "{bound}" }]', "is measured in the view"),
        ("best_offset = true", 'pointers = [{ dot = [1, 1], pane = "line" }]', "does not show the pane"),
        ("best_offset = true", 'reveal = ["margin"]', "Did you mean `margins`"),
        ("best_offset = true", "hide_answer = true", "would cover every pane. Show `line` too"),
        ("best_offset = true", 'answer = "norm"', "Add a tolerance"),
        ("best_offset = true", 'answer = "margin_kept ± 1"', "tolerance in per cent"),
        ("best_offset = true", 'answer = "norm ± 1"', "not both"),
        ("best_offset = true", 'scene.example = "moons"\nscene.seed = "name"', "needs homework = true"),
        ("*not*", "*not", "a * is never closed"),
        ("$(3,3)$", "$(3,3)", "in `choice[1].text`: a $ is never closed"),
        ("{svm_margin}", "{svm}", "there is no quantity `svm`"),
        ('"$(3,3)$"', r'"$\frac12$"', "Put the text between"),
        ('"$(3,3)$"', r'"$\theta$"', "lost a backslash"),
        ('"$(3,3)$"', r"'$\frak{a$'", "brace"),
        ('"$(3,3)$"', r"'$\lamda$'", r"unknown command \lamda"),
        ('"$(3,3)$"', r"'$\href{x}{y}$'", "no links"),
        ('"$(3,3)$"', r"'$\text{<image/>}\hspace{1e9em}x^$'", "the formula"),
    ],
)
def test_an_error_names_the_step_and_the_cause(old, new, message):
    assert old in EXAMPLE
    with pytest.raises(LessonError, match=r"^Step 2, “Move a point”: ") as error:
        parse_lesson(EXAMPLE.replace(old, new), typeset)
    assert message in str(error.value)


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ('"Move a point"', "“Move a point”", r"Step 2, line 23: A word processor"),
        ("[1, 1, -1]", "[1, 1, −1]", r"Step 1, line 9: Use a plain hyphen"),
        ('"$(3,3)$"', r'"$\lambda$"', r"Step 2, line \d+: A backslash"),
        ("$$\n'''", "$$", r"Step 1, line 16: "),
        ('"Move a point"', '"Find the widest line"', "Step 2.*this title too"),
        ("scene.points = [[3, 3, 1], [4, 3, 1], [1, 1, -1]]", "", "Step 1.*no earlier scene"),
        ("version = 2", "version = 4\nnew = 1", "newer version"),
        ("version = 2", "", "version = 2"),
        ("svm lesson", "svm scene", "must begin"),
        ("[[step", "[[steps", "no steps"),
    ],
)
def test_faults_of_the_whole_file(old, new, message):
    with pytest.raises(LessonError, match=message):
        parse_lesson(EXAMPLE.replace(old, new))


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "utf-16-be", "cp1252"])
@pytest.mark.parametrize("ending", ["\r\n", "\r"])
def test_a_file_as_editors_save_it(tmp_path, encoding, ending):
    path = tmp_path / "mine.svmlesson.txt"
    path.write_bytes(EXAMPLE.replace("by hand", "à la main").replace("\n", ending).encode(encoding))
    assert is_lesson_file(path)
    lesson = load_lesson(path)
    assert lesson.title == "Three points à la main"
    assert [step.texts for step in lesson.steps] == [step.texts for step in parse_lesson(EXAMPLE).steps]


@pytest.mark.parametrize("data", [b"", b"\x00\x01\x02" * 99, b"a = " + b"[" * 9999, b"#" * (2**20 + 1)], ids=len)
def test_other_files_are_refused_by_name(tmp_path, data):
    (path := tmp_path / "odd.svmlesson").write_bytes(data)
    with pytest.raises(LessonError, match=r"“odd\.svmlesson”"):
        load_lesson(path)


def test_markup():
    first, bullet, formula = parse_text("A **b *c*** <i>2 * 3</i> \\$5\n- {margin_kept} $$x^2$$")
    assert [(span.content, span.strong, span.emphasised) for span in first.spans[:3]] == [
        ("A ", False, False),
        ("b ", True, False),
        ("c", True, True),
    ]
    assert "".join(span.content for span in first.spans[3:]) == " <i>2 * 3</i> $5"
    assert (bullet.bullet, filled((bullet,), {"margin_kept": 0.625})[0].spans[0].content) == (True, "62.5\u00a0%")
    assert formula.spans == (Span("display", "x^2"),)


@pytest.mark.parametrize(
    ("goal", "passes", "fails"),
    [
        ("norm >= 2", 2 - 1e-12, 1.999),
        ("norm > 2", 2.001, 2),
        ("norm≤1/2", 0.5, 0.501),
        ("norm < -1e-3", -1, 0),
        ("norm = 1 +- 0,1", 0.9, 1.11),
        ("norm == 0", 1e-13, 1e-6),
        ("lambda <= 1e-12", 1e-12, 1e-11),
        ("norm < margin", 2, 4),
    ],
)
def test_comparisons(goal, passes, fails):
    condition = parse_condition(goal)
    assert [condition.holds({condition.quantity: value, "margin": 3}) for value in (passes, fails)] == [True, False]
    assert not condition.holds({})


def test_a_near_miss_does_not_read_as_the_goal():
    assert parse_condition("margin_kept >= 95 %").shown({"margin_kept": 0.94996}) == "94.996\u00a0%"


def test_settings_change_only_what_they_name():
    before = staged({"example": "moons", "size": 20, "model": {"lambda": 0.5, "offset": 1}}, None)
    scene = staged({"model": {"poly": {"degree": 3}, "offset": "line"}}, before).scene
    assert (scene.points, scene.truth, scene.count) == (before.scene.points, before.scene.truth, 20)
    assert (scene.lam, scene.model.rbf_gamma, scene.model.degree, scene.model.offset) == (0.5, 0.5, 3, None)
    assert staged({"points": [[1, 1], [-2, -1]]}, before).scene.sample[0].tolist() == [[1], [-2]]
