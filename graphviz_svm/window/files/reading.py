"""These jobs turn a file or pasted text into a scene or a lesson. Each yields one outcome, on a lane."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path
from threading import Event
from typing import TYPE_CHECKING, NamedTuple

from graphviz_svm.files.from_data import scene_from_classes, scene_from_data
from graphviz_svm.files.matching import (
    lacks_labels,
    matching_classes,
    matching_columns,
    matching_points,
    matching_unlabelled,
    read_test_table,
)
from graphviz_svm.files.other_columns import with_other_columns
from graphviz_svm.files.real_data import RealExample
from graphviz_svm.files.scenes import Saved, SceneFileError, decode, is_scene_file, is_scene_text, load_scene
from graphviz_svm.files.tables import (
    NO_LAYOUT,
    Dataset,
    MulticlassDataset,
    Reading,
    Table,
    TableChoice,
    TableError,
    TableLayout,
    UnlabelledRows,
    extract,
    extract_classes,
    guess,
    read_file,
    read_text,
)
from graphviz_svm.files.tables.labels import read_labels, with_labels
from graphviz_svm.lessons.sniff import is_hand_in_file, is_lesson_file
from graphviz_svm.model.arrays import Floats
from graphviz_svm.model.cancel import check
from graphviz_svm.model.multiclass import MAX_CLASSES, Pairing
from graphviz_svm.runtime.open_scenes import FileVersion, stamp_of
from graphviz_svm.scene.columns import MAX_CELLS, NewRows
from graphviz_svm.scene.edits import EditError
from graphviz_svm.scene.names import as_name
from graphviz_svm.scene.scene import MAX_POINTS, Scene

if TYPE_CHECKING:
    from graphviz_svm.lessons.hand_in import HandIn
    from graphviz_svm.lessons.lesson import Lesson

PASTED = "Pasted data"
_OTHER_ENCODING = "If they look wrong, pick another in File ▸ Choose Columns."

Read = Callable[[Event, Reading], Table]


@dataclass(frozen=True, eq=False)
class Source:
    """A source is a table, with all that is needed to choose from it again."""

    table: Table
    title: str
    path: Path | None
    """Pasted text has no path."""
    numeric: tuple[int, ...]
    """These columns can be an axis."""
    choice: TableChoice
    read: Read
    """This reads the file or the text again, for another of its tables, header or encoding."""
    doubts: tuple[str, ...] = ()
    credit: str = ""
    """Only the examples have a credit."""
    reading: Reading = Reading()  # noqa: RUF009
    """The table was read in this way."""
    labels: Path | None = None
    """The table's last column is from this file of labels."""


class Loaded(NamedTuple):
    saved: Saved
    file: FileVersion | None


class Imported(NamedTuple):
    scene: Scene
    source: Source
    notes: tuple[str, ...]
    skipped_rows: tuple[int, ...]
    layout: TableLayout


class Undecided(NamedTuple):
    """The user has to choose."""

    source: Source


class ReadFailure(NamedTuple):
    text: str
    source: Source | None = None
    """This is given if another choice of columns might do."""


class OpenedLesson(NamedTuple):
    lesson: "Lesson"
    path: Path


class OpenedHandIn(NamedTuple):
    hand_in: "HandIn"
    path: Path


class Reread(NamedTuple):
    """The import dialog has asked for this reading. It gives a source, or the reason for none."""

    reading: Reading
    source: Source | str


class Matched(NamedTuple):
    """These test points were read for this scene."""

    scene: Scene
    data: Dataset | MulticlassDataset | UnlabelledRows
    file: str
    new: NewRows | None
    """This has the scene's other columns too."""


Outcome = Loaded | Imported | Undecided | ReadFailure | OpenedLesson | OpenedHandIn | Matched


def open_file(path: Path, cancel: Event) -> Iterator[Outcome]:
    if is_hand_in_file(path):
        yield _from_hand_in(path)
        return
    if is_lesson_file(path):
        yield _from_lesson(path, cancel)
        return
    if not is_scene_file(path):
        yield _from_table(partial(read_file, path), as_name(path.name), path, cancel)
        return
    # The stamp comes first: a file that changes while it is read then counts as changed.
    file = FileVersion(path.resolve(), stamp_of(path))
    yield _from_scene(lambda: load_scene(path, cancel), file)


def open_text(text: str, cancel: Event) -> Iterator[Outcome]:
    if is_scene_text(text):
        yield _from_scene(lambda: decode(text.encode(errors="replace"), "The pasted text", cancel), None)
    else:
        yield _from_table(partial(read_text, text, PASTED), PASTED, None, cancel)


def open_example(example: RealExample, cancel: Event) -> Iterator[Outcome]:
    table = read_file(example.path, cancel)
    choice, read = TableChoice(*example.choice), partial(read_file, example.path)
    source = Source(table, example.title, example.path, _numeric(table, cancel), choice, read, (), example.credit)
    yield from open_choice(source, cancel)


def open_choice(source: Source, cancel: Event) -> Iterator[Outcome]:
    yield _imported(source, cancel)


def read_again(source: Source, reading: Reading, cancel: Event) -> Iterator[Reread]:
    try:
        table = source.read(cancel, reading)
        if source.labels:
            table = with_labels(table, read_labels(source.labels, reading.encoding, cancel))
        again, _ = _guessed(table, source.read, source.title, source.path, cancel)
        yield Reread(reading, replace(again, credit=source.credit, reading=reading, labels=source.labels))
    except TableError as error:
        yield Reread(reading, str(error))


def open_test_points(
    path: Path, part: str | None, scene: Scene, training: TableLayout | None, cancel: Event
) -> Iterator[Outcome]:
    name, training = as_name(path.name), training or NO_LAYOUT
    try:
        table = read_test_table(path, part, training, cancel)
        columns, axes, class_names = scene.columns, scene.axis_names[: scene.dimension], scene.class_names
        if columns and columns.rotated:
            axes = columns.names
        data: Dataset | MulticlassDataset | UnlabelledRows
        if lacks_labels(table, axes, class_names, training):
            data, class_names = matching_unlabelled(table, axes, training), ()
            data = data._replace(X=_on_axes(data.X, scene), notes=(*table.notes, *data.notes))
        else:
            data = (matching_classes if scene.multiclass else matching_points)(table, axes, class_names, training)
            data = replace(data, X=_on_axes(data.X, scene), notes=notes_on(table, data))
        new = None
        if columns and (len(columns.values) + table.row_count) * len(columns.names) <= MAX_CELLS:
            new = matching_columns(table, axes, columns.names, class_names, training)
    except TableError as error:
        yield ReadFailure(f"“{name}” cannot give test points.\n\n{as_name(str(error), 2000)}")
    else:
        yield Matched(scene, data, f"{name}, {as_name(table.part)}" if len(table.parts) > 1 else name, new)


def _on_axes(X: Floats, scene: Scene) -> Floats:
    """Where the axes are principal components, project rows that have all the columns."""
    return scene.columns.places_of(X)[:, : scene.dimension] if scene.columns and scene.columns.rotated else X


def _from_lesson(path: Path, cancel: Event) -> Outcome:
    from graphviz_svm.lessons.errors import LessonError
    from graphviz_svm.lessons.opening import open_lesson

    try:
        return OpenedLesson(open_lesson(path, cancel), path.resolve())
    except LessonError as error:
        return ReadFailure(str(error))


def _from_hand_in(path: Path) -> Outcome:
    from graphviz_svm.lessons.hand_in import HandInError, load_hand_in

    try:
        return OpenedHandIn(load_hand_in(path), path)
    except HandInError as error:
        return ReadFailure(f"“{as_name(path.name)}” cannot be opened.\n\n{error}")


def _from_scene(load: Callable[[], Saved], file: FileVersion | None) -> Outcome:
    try:
        return Loaded(load(), file)
    except SceneFileError as error:
        return ReadFailure(str(error))


def _from_table(read: Read, title: str, path: Path | None, cancel: Event) -> Outcome:
    notes: tuple[str, ...] = ()
    try:
        table = read(cancel, Reading())
        notes = table.notes
        source, fault = _guessed(table, read, title, path, cancel)
    except TableError as error:
        return _refusal(title, error, notes)
    if fault is not None:
        return _refusal(title, fault, notes, source)
    return Undecided(source) if source.doubts else _imported(source, cancel)


def _guessed(
    table: Table, read: Read, title: str, path: Path | None, cancel: Event
) -> tuple[Source, TableError | None]:
    """Return a source with the likeliest choice, or with any choice and the reason why none is likely."""
    numeric = _numeric(table, cancel)
    try:
        guessed = guess(table, MAX_CLASSES)
    except TableError as error:
        last = len(table.columns) - 1
        axes = [column for column in numeric if column != last] or list(numeric)  # its labels may be elsewhere
        if not axes:
            raise
        choice = TableChoice(axes[0], axes[1] if len(axes) > 1 else None, last, None, "")
        return Source(table, title, path, numeric, choice, read, (str(error),)), error
    return Source(table, title, path, numeric, guessed.choice, read, guessed.doubts), None


def _numeric(table: Table, cancel: Event) -> tuple[int, ...]:
    found = []
    for column in range(len(table.columns)):
        check(cancel)
        if table.is_numeric(column):
            found.append(column)
    return tuple(found)


def _imported(source: Source, cancel: Event) -> Outcome:
    try:
        pair = extract(source.table, source.choice)
        every = all_classes(source.table, source.choice)
        data = every or pair
        check(cancel)
        notes = tuple(
            f"{note} {_OTHER_ENCODING}" if source.table.ways_out.get(note) == "encoding" else note
            for note in notes_on(source.table, data)
        )
        if every:
            scene = scene_from_classes(every, _pairing(every, source.choice), source.title, cancel)
        else:
            scene = scene_from_data(pair, source.title, cancel)
        scene, more = with_other_columns(scene, source.table, source.choice, cancel)
        return Imported(scene, source, notes + more, data.skipped_rows, data.layout)
    except (TableError, EditError) as error:
        return _refusal(source.title, error, source.table.notes, source)


def all_classes(table: Table, choice: TableChoice) -> MulticlassDataset | None:
    """Return the points of every class, if there are more than two and a scene can hold them all."""
    if not 2 < len(table.classes(choice.label)) <= MAX_CLASSES:
        return None
    try:
        data = extract_classes(table, choice.axes, choice.label)
    except TableError:  # The chosen pair may still be sound, and its notes say that the others are left out.
        return None
    has_pair = {choice.negative or choice.positive, choice.positive} <= {*data.class_names}
    return data if has_pair and len(data.class_names) > 2 and len(data.X) <= MAX_POINTS else None


def _pairing(data: MulticlassDataset, choice: TableChoice) -> Pairing:
    negative = None if choice.negative is None else data.class_names.index(choice.negative)
    return Pairing(negative, data.class_names.index(choice.positive))


def notes_on(table: Table, data: Dataset | MulticlassDataset) -> tuple[str, ...]:
    """Return the notes on what was assumed, skipped and left out."""
    return tuple(dict.fromkeys((*table.notes, *data.notes)))


def _refusal(title: str, error: ValueError, notes: tuple[str, ...] = (), source: Source | None = None) -> ReadFailure:
    what = "The pasted text cannot be used." if title == PASTED else f"“{title}” cannot be opened."
    return ReadFailure("\n\n".join((what, as_name(str(error), 2000), *notes)), source)
