"""The job behind the Feature space view."""

from graphviz_svm.runtime.feature.remedy import separating_model

__all__ = ["separating_model"]
