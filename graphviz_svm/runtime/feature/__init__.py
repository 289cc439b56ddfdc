"""The job behind the Feature space view."""

from graphviz_svm.runtime.feature.job import Frame, Request, compute
from graphviz_svm.runtime.feature.remedy import separating_model

__all__ = ["Frame", "Request", "compute", "separating_model"]
