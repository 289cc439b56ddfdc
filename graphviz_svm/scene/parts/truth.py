"""What error is measured against: a true distribution, or points that are held out."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Truth:
    pass
