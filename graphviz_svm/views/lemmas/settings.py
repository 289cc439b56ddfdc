"""These settings are the two offsets, and the range that they are plotted in. The view's example sets them."""

from dataclasses import replace

from graphviz_svm.scene import examples
from graphviz_svm.scene.controls import Control
from graphviz_svm.scene.scene import Model, Pair, Recipe, Scene
from graphviz_svm.scene.settings import Pairs, Setting

NAMES = "b₁", "b₂"
PAIR_CONTROL = Control("pair", "The lemmas' b₁ and b₂", "b₁ and b₂ are")

PAIR: Pairs[Pair | None] = Pairs("stability.lemma_offsets", None, "offsets", places=False, control=PAIR_CONTROL)
"""While it is None, b₁ and b₂ stay by the standard SVM's offset."""
ALL_OFFSETS = Setting("stability.all_offsets_shown", False, "range of b")


def with_one_of_pair(pair: Pair, which: int, scene: Scene, offset: float) -> Scene:
    """Change b₁ (0) or b₂ (1). `pair` is where both stand if the scene does not say."""
    first, second = PAIR.of(scene) or pair
    return PAIR.set(scene, (first, offset) if which else (offset, second))


def two_offsets(dimension: int) -> Scene:
    """The two boundaries are near but easy to tell apart, and the change of slope plainly shrinks with the gap."""
    drawn = examples.redrawn(examples.generated("overlapping", dimension), Recipe("overlapping", 16, 0.2, 145))
    scene = replace(drawn, title="Two nearby offsets", model=Model(strength_name="lambda", strength=0.25))
    return PAIR.set(scene, (0.0, 0.5))
