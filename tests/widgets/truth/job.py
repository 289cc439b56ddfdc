"""The job of the bench's view."""

from dataclasses import dataclass

from graphviz_svm.runtime.frame import BaseFrame
from graphviz_svm.runtime.truth_picture import TruthPicture, truth_picture


@dataclass(frozen=True, eq=False)
class Frame(BaseFrame):
    picture: TruthPicture | None = None


def compute(request, context):
    yield Frame(request, truth_picture(request.scene, request.viewports.get("truth"), context.cache))
