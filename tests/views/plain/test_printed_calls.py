"""Each call that Details prints is run as it stands, and must give the numbers that are printed under it."""

import html
import re
from dataclasses import replace

import numpy as np
import pytest
from sklearn.linear_model import LogisticRegression
from sklearn.svm import SVC

import graphviz_svm as gs
from graphviz_svm.runtime.context import JobContext
from graphviz_svm.runtime.request import Request
from graphviz_svm.scene.numbers import as_typed
from graphviz_svm.scene.scene import Model
from graphviz_svm.views.plain.job import compute
from tests.student import scene_of
from tests.windowless import readout_text

KERNELS = {"linear": Model(), "poly": Model("poly", 2, 0.3), "rbf": Model("rbf", rbf_gamma=0.7)}
UNITS = {"plain": ((1, 1), (0, 0)), "age and salary": ((10, 2e4), (40, 6e4))}


def details(model, units):
    """Return the text of Details, and the names that its calls may use. A hard margin gets separable points."""
    y = np.resize([1.0, -1, -1], 30)
    X = np.random.default_rng(4).normal(size=(30, 2)) + (2.0 if model.hard else 0.7) * y[:, None]
    X = X * UNITS[units][0] + UNITS[units][1]
    (frame,) = compute(Request(scene_of(X, y, model=model), {"plain-losses": None}), JobContext())
    names = {"X": X, "y": y, "np": np, "gs": gs, "SVC": SVC, "LogisticRegression": LogisticRegression}
    return html.unescape(readout_text("plain", frame.scene, frame)), names


def numbers(text):
    return [float(each) for each in as_typed(text).removesuffix(", …").split(", ")]


@pytest.mark.parametrize("units", UNITS)
@pytest.mark.parametrize("hard", [False, True])
@pytest.mark.parametrize("weight", [None, "balanced", 0.01])
@pytest.mark.parametrize("kernel", KERNELS)
def test_the_calls_give_the_numbers_under_them(kernel, weight, hard, units):
    text, names = details(replace(KERNELS[kernel], strength=10 / 3, hard=hard, class_weight=weight), units)
    X, y = names["X"], names["y"]
    svm, logistic = re.findall(r">((?:SVC|gs\.solve|LogisticRegression)\(.*?)</b>", text)
    assert svm.startswith("SVC" if units == "plain" or kernel == "rbf" else "gs.solve")
    fitted = eval(svm, names)
    if isinstance(fitted, SVC):
        fitted.fit(X, y)
        attributes = {name: getattr(fitted, name, None) for name in ("coef_", "intercept_", "n_support_", "dual_coef_")}
        attributes["score"] = fitted.score(X, y)
    else:
        attributes = {name: getattr(fitted, name) for name in ("weights", "offset", "support", "mistakes")}
    rows = re.findall(r"<tr><td[^>]*>(.*?)</td>.*?<b>(.*?)</b>", text)
    assert len(rows) >= 3
    for name, shown in rows:
        assert numbers(shown) == pytest.approx(np.ravel(eval(name, attributes))[:6], rel=1e-3, abs=1e-9), name

    fitted = eval(logistic, names).fit(X, y)
    weights, offset = re.search(r"coef_ <b>(.*?)</b>, intercept_ <b>(.*?)</b>", text).groups()
    assert numbers(weights) + numbers(offset) == pytest.approx([*fitted.coef_[0], *fitted.intercept_], rel=6e-4)


def test_multipliers_that_the_call_does_not_settle_are_not_given_as_its_attributes():
    (frame,) = compute(Request(scene_of([[0, 0], [0, 0], [2, 2]], [-1, -1, 1])), JobContext())
    text = readout_text("plain", frame.scene, frame)
    assert [name in text for name in ("intercept_", "least norm", "n_support_", "dual_coef_")] == [1, 1, 0, 0]
