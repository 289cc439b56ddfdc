"""These errors tell a lesson's author what is wrong with it."""

from collections.abc import Collection, Iterator
from contextlib import contextmanager
from difflib import get_close_matches

from graphviz_svm.scene.names import as_name


class LessonError(ValueError):
    """The message is for the user."""


@contextmanager
def within(place: str) -> Iterator[None]:
    """Put the place before the message of any `LessonError` that is raised inside."""
    try:
        yield
    except LessonError as error:
        raise LessonError(f"{place}: {error}") from None


def step_place(number: int, title: object = None) -> str:
    return f"Step {number}" + (f", “{as_name(title, 80)}”" if isinstance(title, str) and title else "")


def unknown(kind: str, name: str, known: Collection[str]) -> LessonError:
    close = get_close_matches(name[:80].lower(), known, 1)
    advice = f"Did you mean `{close[0]}`?" if close else "The manual lists them, under “Writing a lesson”."
    return LessonError(f"there is no {kind} `{as_name(name, 80)}`. {advice}")
