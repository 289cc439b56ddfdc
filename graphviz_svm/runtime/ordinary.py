"""The views of the chapter "The SVM" all start from one solve and one picture of it."""

from dataclasses import dataclass

from graphviz_svm.model.svm.solution import Solution
from graphviz_svm.runtime.context import JobContext
from graphviz_svm.runtime.frame import BaseFrame
from graphviz_svm.runtime.svm_picture import SvmPicture
from graphviz_svm.scene.ordinary import weighted_problem
from graphviz_svm.scene.scene import Scene


@dataclass(frozen=True, eq=False)
class OrdinaryFrame(BaseFrame):
    svm: Solution | None = None
    picture: SvmPicture[Solution] | None = None

    @property
    def solved(self) -> Solution | None:
        """Return `svm`, if it is certified and has both classes."""
        return self.svm if self.svm and self.svm.status == "optimal" else None


def ordinary_svm(scene: Scene, context: JobContext) -> Solution | None:
    """Solve with a free offset and the class weights, if any point takes part."""
    return context.solve("svm", weighted_problem(scene)) if scene.count else None
