"""These edits change the units of the axes. Everything in the scene moves with the points.

Points that are set aside do not count in standardising, and a constant axis is left alone. A gamma by scale stays so.
Any other is rescaled with the spread, or reset if it was too narrow.
"""

import math
from dataclasses import replace

import numpy as np

from graphviz_svm.model.arrays import Floats, Mask
from graphviz_svm.model.box import Box
from graphviz_svm.model.scale import AS_IT_IS, Scale
from graphviz_svm.model.svm.narrowness import too_narrow_for, usual_gamma
from graphviz_svm.model.svm.preparation import scale_gamma, standard_deviation
from graphviz_svm.scene.edits import EditError, natural_domain, with_model
from graphviz_svm.scene.scene import MAX_COORDINATE, Domain, Pair, Scene, UserLine
from graphviz_svm.scene.settings import places_in

FEW = 12
UNEVEN = 10.0
"""At this ratio of the axes' spreads, distance is almost all one axis, and standardising is worth offering."""

_SMALL = 100.0
_ROUNDING = 1e-9
_OUT_OF_RANGE = "In those units, part of the scene would lie beyond 1e100. Bring it nearer to the points first."


def unit(vector: Floats) -> Floats:
    return vector / math.hypot(*vector)


def scale_of(values: Floats) -> Scale | None:
    """Return None if the values do not vary."""
    deviation = standard_deviation(values)
    return Scale(float(values.mean()), deviation) if deviation else None


def standardise(scene: Scene) -> Scene:
    """Give each axis in view mean 0 and standard deviation 1, over the points that take part.

    The RBF kernel keeps its width among the points, unless that is too narrow for them.
    """
    steps = [scale_of(values) for values in scene.every_class.T] + [None] * (2 - scene.dimension)
    if not any(steps):
        raise EditError("Standardising needs at least two points in different places.")
    if all(step is None or (old and _is_slight(step)) for step, old in zip(steps, scene.scales, strict=True)):
        raise EditError("The axes are already standardised.")
    means, deviations = np.array([step or AS_IT_IS for step in steps]).T
    first, second = map(_combined, scene.scales, steps)
    converted = replace(_converted(scene, means, deviations), scales=(first, second))
    return with_usual_gamma(converted) if too_narrow_for(scene.model.kernel, scene.sample[0]) else converted


def with_usual_gamma(scene: Scene) -> Scene:
    """Make the RBF kernel about as wide as the points are spread."""
    if not scene.count or not np.ptp(scene.sample[0], axis=0).any():
        raise EditError("That needs at least two points in different places.")
    return with_model(scene, rbf_gamma=usual_gamma(scene.sample[0]))


def gamma_by_scale(scene: Scene) -> float:
    """Return scikit-learn's gamma="scale" for the points that take part, with the digits that a field shows."""
    try:
        return float(f"{scale_gamma(scene.sample[0]):.4g}") if scene.count else 1.0
    except ValueError:
        return 1.0


def with_gamma_by_scale(scene: Scene) -> Scene:
    """Set the gamma of the kernel that is chosen."""
    name = "poly_gamma" if scene.model.kernel_name == "poly" else "rbf_gamma"
    return with_model(scene, **{name: gamma_by_scale(scene)})


def restore_units(scene: Scene) -> Scene:
    """Go back to the data's own units."""
    if not any(scene.scales):
        return scene
    means, deviations = scene.units.means, scene.units.deviations
    with np.errstate(over="ignore"):
        restored = _converted(scene, -means / deviations, 1 / deviations)
    points = replace(scene.points, places=scene.units.as_written(scene.points.places))
    return replace(restored, points=points, scales=(None, None))


def with_standardising(scene: Scene, on: bool) -> Scene:
    """Standardise the axes or restore their units, unless they are so already."""
    if on == any(scene.scales):
        return scene
    return standardise(scene) if on else restore_units(scene)


def is_unitless(scene: Scene) -> bool:
    """Say whether the points look placed by hand: a few, with small coordinates, on axes that have no names."""
    bounds = scene.points.bounds
    small = bounds is None or max(map(abs, scene.units.own_box(bounds))) <= _SMALL
    return len(scene.points) <= FEW and small and scene.axis_names == ("x", "y")


def has_own_units(scene: Scene) -> bool:
    """Say whether standardising is worth offering: the axes are named, standardised, or unusually spread."""
    if any(scene.scales) or scene.axis_names != ("x", "y"):
        return True
    variances = scene.points.variances[: scene.dimension]
    if scene.recipe or is_unitless(scene) or not variances.all():
        return False
    return bool(variances.max() > UNEVEN**2 * min(variances.min(), 1) or variances.max() < UNEVEN**-2)


def is_freshly_standardised(scene: Scene) -> bool:
    """Say whether the scales are those of the points that take part now, as `StandardScaler` would fit them."""
    return all((step := scale_of(values)) is not None and _is_slight(step) for values in scene.sample[0].T)


def own_units(scene: Scene) -> Floats:
    """Return two rows, `zero` and `one`, for the axes in view. In the data's own units, x is zero + one·x."""
    return np.array(scene.units[: scene.dimension]).T


def standardised_axes(scene: Scene) -> Mask:
    return np.array([scale is not None for scale in scene.scales[: scene.dimension]])


def _is_slight(step: Scale) -> bool:
    return abs(step.mean) < _ROUNDING and abs(step.deviation - 1) < _ROUNDING


def _combined(old: Scale | None, step: Scale | None) -> Scale | None:
    if old is None or step is None:
        return old or step
    both = Scale(old.mean + old.deviation * step.mean, old.deviation * step.deviation)
    if not (math.isfinite(both.mean) and 0 < both.deviation < math.inf):
        raise EditError(_OUT_OF_RANGE)
    return both


def _converted(scene: Scene, zero: Floats, one: Floats) -> Scene:
    """Convert the scene to the coordinates (x − zero) / one. Each point stays on its side of the line."""

    def moved(places: Floats | Pair) -> Floats:
        with np.errstate(all="ignore"):
            result = (np.asarray(places) - zero) / one
        if not (np.abs(result) <= MAX_COORDINATE).all():
            raise EditError(_OUT_OF_RANGE)
        return result

    points = replace(scene.points, places=moved(scene.points.places))
    (x, y), (left, low), (threshold, _) = moved(
        np.array([scene.line.place, scene.origin, (scene.line.threshold, zero[1])])
    ).tolist()
    across, up = unit(np.array(scene.line.normal) * one).tolist()
    try:
        truth = scene.truth.rescaled(zero, 1 / one)
    except ValueError:
        raise EditError(_OUT_OF_RANGE) from None
    box = Box.around(moved(scene.domain.box.corners)) if scene.domain.locked else natural_domain(points, truth)
    converted = replace(
        scene,
        points=points,
        line=UserLine((x, y), (across, up), threshold),
        origin=(left, low),
        domain=Domain(box, scene.domain.locked),
        truth=truth,
        recipe=None,  # a sample drawn again would be in the old units
    )
    for setting in places_in(scene):
        converted = setting.set(converted, moved(setting.array(scene)))
    model = replace(scene.model, rbf_gamma=carried_gamma(scene, converted))
    if model.poly_gamma != 1 and _is_by_scale(model.poly_gamma, scene):
        model = replace(model, poly_gamma=gamma_by_scale(converted))
    return replace(converted, model=model)


def _is_by_scale(gamma: float, scene: Scene) -> bool:
    return math.isclose(gamma, gamma_by_scale(scene), rel_tol=1e-3)


def carried_gamma(before: Scene, after: Scene) -> float:
    """Return the gamma that keeps the RBF kernel as wide as it was, measured against the spread of the points.

    A gamma that was by scale is so still.
    """
    if _is_by_scale(before.model.rbf_gamma, before):
        return gamma_by_scale(after)
    old, new = (float(scene.sample[0].var(axis=0).sum()) if scene.count else 0.0 for scene in (before, after))
    gamma = float(f"{before.model.rbf_gamma * (old / new):.3g}") if new else 0.0
    return gamma if 0 < gamma < math.inf else before.model.rbf_gamma
