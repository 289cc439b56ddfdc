"""What each lock holds still.

A lock holds a setting, and not what is worked out from it. Of λ and C it holds the one that is held, so the other
follows n. A b that follows the line goes on doing so, and so does a domain that follows the points.
"""

from collections.abc import Callable, Collection
from operator import attrgetter

from graphviz_svm.scene.scene import Scene

_Changed = Callable[[Scene, Scene], bool]


def _any_of(*parts: str) -> _Changed:
    read = attrgetter(*parts)
    return lambda before, after: read(before) != read(after)


def _domain(before: Scene, after: Scene) -> bool:
    if before.domain == after.domain:
        return False
    same_data = before.points == after.points and before.truth == after.truth
    return before.domain.locked or after.domain.locked or same_data


def _sample(before: Scene, after: Scene) -> bool:
    # An edit of the distribution drops the recipe. That is for the lock on the truth to allow or not.
    return after.recipe is not None and before.recipe != after.recipe


def _truth(before: Scene, after: Scene) -> bool:
    if before.truth == after.truth or before.dimension != after.dimension:
        return False
    if before.recipe and after.recipe and before.recipe != after.recipe:
        return before.recipe.name != after.recipe.name  # size, noise and seed have a lock of their own
    old, new = before.truth.distribution, after.truth.distribution
    if old is None or new is None or before.truth.seed != after.truth.seed:
        return True
    # Its box is the domain's.
    return (old.components, old.balance, old.label_noise) != (new.components, new.balance, new.label_noise)


_LOCKS: dict[str, tuple[str, _Changed]] = {
    "dimension": ("The choice of 1-D or 2-D is", _any_of("dimension")),
    "units": ("The units of the axes are", _any_of("scales")),
    "points": ("The points are", _any_of("points", "truth.held_out")),
    "line": ("The line is", _any_of("line")),
    "origin": ("The origin is", _any_of("origin")),
    "curve": ("The curve is", _any_of("drawn.vertices")),
    "kernel": ("The kernel is", _any_of("model.kernel")),
    "strength": ("λ and C are", _any_of("model.held", "model.strength")),
    "hard-margin": ("The choice of a hard or soft margin is", _any_of("model.hard")),
    "offset": ("The offset b is", _any_of("model.offset")),
    "rule": ("The offset rule is", _any_of("rule.name", "rule.clip")),
    "domain": ("The domain is", _domain),
    "sample": ("The example's size, noise and seed are", _sample),
    "sheet": ("The sheet's options are", _any_of("sheet")),
    "hyperplane": ("The hyperplane is", _any_of("feature.shift", "feature.tilt", "feature.seed", "feature.place")),
    "opening": ("The opening of the margin is", _any_of("drawn.opening")),
    "truth": ("The true distribution is", _truth),
    "trials": (
        "The experiment's size and seed are",
        _any_of("study.trials", "study.seed", "deviations.trials", "deviations.seed"),
    ),
    # What is running can always be stopped.
    "run": ("The experiment is", lambda before, after: after.deviations.asked > before.deviations.asked),
    "penalty": ("The penalty on distortion is", _any_of("study.penalty")),
    "rescaling": ("The rescaling is", _any_of("study.axis", "study.factor")),
    "sweep": ("The choice of what to sweep is", _any_of("path.sweep")),
    "leave-one-out": ("The held b and the weight are", _any_of("stability.offset", "stability.weight")),
    "pair": ("b₁ and b₂ are", _any_of("stability.pair")),
    "bounds": ("γ, δ and ε are", _any_of("bounds.clip", "bounds.delta", "bounds.epsilon")),
    "what-if": ("The what-if n is", _any_of("bounds.size")),
}


def broken_lock(before: Scene, after: Scene, locked: Collection[str]) -> str | None:
    """The start of a sentence, such as "The points are", about the first locked thing that differs.

    Another scene altogether breaks no lock.
    """
    if locked and before.identity is after.identity:
        for name, (subject, changed) in _LOCKS.items():
            if name in locked and changed(before, after):
                return subject
    return None
