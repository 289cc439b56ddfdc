"""A table's column is read on demand, as coordinates or as classes."""

from abc import ABC, abstractmethod
from collections import Counter, defaultdict
from collections.abc import Callable
from dataclasses import dataclass, field
from enum import Enum, auto
from functools import cached_property
from typing import Any

import numpy as np
from numpy.typing import NDArray

from graphviz_svm.files.tables import cells
from graphviz_svm.files.tables.errors import listing, quote
from graphviz_svm.model.arrays import Floats, Indices, Mask

Strings = NDArray[Any]  # of NumPy's StringDType, which takes a quarter of the memory of a list of str

EMPTY = "(empty)"
"""This names the class of empty cells, in a column where only one class is marked."""
_SAMPLE = 200


class Role(Enum):
    """A role is what the file itself says that a column is for."""

    UNKNOWN = auto()
    LABEL = auto()
    CATEGORY = auto()
    IGNORED = auto()


@dataclass(frozen=True, eq=False)
class Numbers:
    """This is a column read as coordinates. A value that is neither finite nor `missing` is a fault in the file."""

    values: Floats
    missing: Mask
    notes: tuple[str, ...] = ()


@dataclass(frozen=True, eq=False)
class Classes:
    """This is a column read as labels. `codes` indexes `counts`, and is -1 where the label is missing."""

    counts: tuple[tuple[str, int], ...]
    codes: Indices
    notes: tuple[str, ...] = ()


@dataclass(eq=False)
class Column(ABC):
    name: str
    role: Role = field(default=Role.UNKNOWN, kw_only=True)

    @abstractmethod
    def texts(self, rows: slice) -> list[str]:
        """Return the cells as the user would see them."""

    @abstractmethod
    def is_numeric(self) -> bool: ...

    @abstractmethod
    def numbers(self) -> Numbers: ...

    @abstractmethod
    def _class_value(self, text: str) -> float | None:
        """Return the number that a label stands for, if it is one."""

    @cached_property
    def spellings(self) -> Counter[str]:
        """Count how often each text occurs, leaving out missing values."""
        found = Counter(self.texts(slice(None)))
        present = [text for text in found if not cells.is_missing(text)]
        if len({cells.folded(text) for text in present[:10]}) == 1 and cells.is_word(present[0]):
            # One word would be the only class, so NA (North America) or null beside it is the other.
            present += [text for text in found if text.lower() in ("na", "null") and found[text] > 1]
        return Counter({text: found[text] for text in present})

    def has_more_spellings_than(self, count: int) -> bool:
        """A column of measurements shows this in its first rows, which saves counting them all."""
        first = {text for text in self.texts(slice(10 * count)) if not cells.is_missing(text)}
        return len(first) > count or len(self.spellings) > count

    @cached_property
    def classes(self) -> Classes:
        """1, 1.0 and +1 are one class, and so are cat and Cat. Numbers come first, then words alphabetically."""
        groups = self._group(cells.folded)
        if len(groups) == 1:  # Letter case is all that tells the classes apart, as in A and a.
            groups = self._group(cells.tidy)
        counts: list[tuple[str, int]] = []
        code_of, merged = {}, []
        labels = self.texts(slice(None))
        if len(groups) == 1 and "" in labels:  # The rows of one class are ticked.
            code_of[""] = 0
            counts.append((EMPTY, labels.count("")))
        for (_, value, word), texts in sorted(groups.items()):
            name = cells.tidy(max(texts, key=self.spellings.__getitem__)) if word else cells.number_text(value)
            code_of.update(dict.fromkeys(texts, len(counts)))
            counts.append((name, sum(self.spellings[text] for text in texts)))
            if word and len(texts) > 1:
                merged += [f"{quote(text)} as {quote(name)}" for text in texts if cells.tidy(text) != name]
        codes = np.array([code_of.get(text, -1) for text in labels], dtype=np.intp)
        notes = [f"Read {listing(merged, 5)}."] if merged else []
        notes += [
            f"{quote(name)} is taken for a class, not a missing value." for name, _ in counts if cells.is_missing(name)
        ]
        if "" in code_of:
            notes.append(f"Only {quote(counts[1][0])} is marked, so the empty cells are taken for the other class.")
        return Classes(tuple(counts), codes, tuple(notes))

    def _group(self, key: Callable[[str], str]) -> dict[tuple[int, float, str], list[str]]:
        groups = defaultdict(list)
        for text in self.spellings:
            value = self._class_value(text)
            if value is not None and np.isfinite(value):
                groups[0, value, ""].append(text)
            elif word := key(text):
                groups[1 if word in ("-", "−") else 2, 0.0, word].append(text)  # "-" is negative against "+"
        return groups


@dataclass(eq=False)
class NumberColumn(Column):
    """A column of a format that stores numbers. `load` makes them dense on demand, so a sparse file stays small."""

    load: Callable[[], Floats]

    def texts(self, rows: slice) -> list[str]:
        return [cells.number_text(value) for value in self.load()[rows].tolist()]

    def is_numeric(self) -> bool:
        return True

    def numbers(self) -> Numbers:
        values = self.load()
        return Numbers(values, np.isnan(values))

    def _class_value(self, text: str) -> float:
        return float(text)


@dataclass(eq=False)
class TextColumn(Column):
    """`mark` is the decimal mark of the table as a whole, where that is known."""

    strings: Strings
    mark: str | None = None

    def texts(self, rows: slice) -> list[str]:
        return self.strings[rows].tolist()

    def is_numeric(self) -> bool:
        """Return whether most cells are numbers or failed formulas. Faults are then reported, and lose no axis."""
        return self._mostly_numbers

    def numbers(self) -> Numbers:
        return self._numbers

    def _class_value(self, text: str) -> float | None:
        found = {} if cells.has_unit(text) else cells.readings(text)
        return found.get(self.mark or ".", next(iter(found.values()), None))

    @cached_property
    def _mostly_numbers(self) -> bool:
        filled = self.strings[self.strings != ""]
        for step in (len(filled) // _SAMPLE + 1, 1):
            if present := [text for text in filled[::step].tolist() if not cells.is_missing_number(text)]:
                numbers = sum(cells.is_number(text) or cells.is_failed_formula(text) for text in present)
                return 2 * numbers >= len(present)
        return False

    @cached_property
    def _numbers(self) -> Numbers:
        texts = self.texts(slice(None))
        if self.mark != "," and "_" not in "".join(texts):  # float() would take 1_0 for 10.
            try:
                values = np.fromiter(map(float, texts), np.float64, len(texts))
                return Numbers(values, np.isnan(values))
            except ValueError:
                pass
        return self._numbers_as_people_write_them(texts)

    def _numbers_as_people_write_them(self, texts: list[str]) -> Numbers:
        readings = {text: cells.readings(text) for text in dict.fromkeys(texts)}
        if self.mark != "," and all(cells.PAIR.fullmatch(text) for text, found in readings.items() if found):
            readings = {text: {} for text in readings}
        marks = cells.proven_marks(readings.values())
        notes = []
        if len(marks) == 2:
            notes.append(f"Column {quote(self.name)} has both decimal points and decimal commas.")
        value_of, example = {}, None
        for text, found in readings.items():
            if not cells.is_ambiguous(found):
                value_of[text] = next(iter(found.values()), np.nan)
            elif len(marks) < 2 and (mark := next(iter(marks), self.mark or ("." if "." in text else None))):
                value_of[text] = found[mark]
                if mark not in text:
                    example = example or text
        if example:
            value = cells.number_text(value_of[example])
            notes.append(f"Column {quote(self.name)} has thousands separators: {quote(example)} is read as {value}.")
        if share := next((text for text in value_of if text.endswith("%") and readings[text]), None):
            value = cells.number_text(value_of[share])
            notes.append(f"Column {quote(self.name)} has percentages: {quote(share)} is read as {value}.")
        values = np.array([value_of.get(text, np.nan) for text in texts])
        return Numbers(values, np.array([cells.is_missing_number(text) for text in texts]), tuple(notes))
