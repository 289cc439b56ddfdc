"""This module knows the column names that suggest a label or a row identifier."""

import re

from graphviz_svm.files.tables.cells import folded

LABEL_NAMES = frozenset(
    {"class", "classes", "label", "labels", "target", "category", "species", "variety", "outcome", "diagnosis"}
    | {"group", "klasse", "classe", "clase"}
)
TOTAL_NAMES = frozenset(
    {"total", "totals", "grand total", "subtotal", "sum", "mean", "average", "avg", "median", "count", "min", "max"}
    | {
        "sd",
        "std",
        "stdev",
        "summe",
        "gesamt",
        "mittelwert",
        "somme",
        "moyenne",
        "totale",
        "suma",
        "итого",
        "合计",
        "合計",
    }
)
_IDENTIFIERS = frozenset(
    {"#", "id", "idx", "index", "no", "no.", "nr", "nr.", "obs", "row", "row number", "rownames", "unnamed: 0"}
    | {f"{unit} {number}" for unit in ("sample", "case", "subject", "serial") for number in ("number", "no", "no.")}
)


def is_identifier(name: str) -> bool:
    """Return whether the name is an identifier's, such as id, Row, user_id or UserID, but not acid or LIPID."""
    return folded(name) in _IDENTIFIERS or bool(re.search(r"[ _.-](?i:id)$|[a-z](ID|Id)$", name))
