"""These settings are the two offsets, and the range that they are plotted in."""

from graphviz_svm.scene.controls import Control
from graphviz_svm.scene.scene import Pair, Scene
from graphviz_svm.scene.settings import Pairs, Setting

PAIR_CONTROL = Control("pair", "The lemmas' b₁ and b₂", "b₁ and b₂ are")

PAIR: Pairs[Pair | None] = Pairs("stability.lemma_offsets", None, "offsets", places=False, control=PAIR_CONTROL)
"""While it is None, b₁ and b₂ stay by the standard SVM's offset."""
ALL_OFFSETS = Setting("stability.all_offsets_shown", False, "range of b")


def with_one_of_pair(scene: Scene, pair: Pair, which: int, offset: float) -> Scene:
    """Change b₁ (0) or b₂ (1). `pair` is where both stand if the scene does not say."""
    first, second = PAIR.of(scene) or pair
    return PAIR.set(scene, (first, offset) if which else (offset, second))
