"""measures.csv: the figures that need not repeat, and so have no place in results.csv."""

import codecs
from dataclasses import fields

from tickscope.arena.experiments.rows import as_text
from tickscope.arena.experiments.store import Store, csv_lines
from tickscope.arena.measuring.measures import Measures

MEASURES_FILE = "measures.csv"

_ROW_COLUMNS = ("row", "agent", "game", "level", "seed", "outcome", "score", "ticks")
_MATCH_COLUMNS = ("match", "seat", "opponent")
_MEASURE_COLUMNS = tuple(each.name for each in fields(Measures) if each.name != "numbers")
_MAX_OWN_COLUMNS = 2000


def measures_table(store: Store) -> bytes:
    """The byte-order mark tells Excel that it is UTF-8."""
    runs = [(row, store.measures(row.row)) for row in store.rows()]
    own = list(dict.fromkeys(name for _, measures in runs for name in measures.numbers))
    del own[_MAX_OWN_COLUMNS:]
    row_columns = _ROW_COLUMNS + (_MATCH_COLUMNS if store.experiment.has_matches else ())
    # With the prefix, no agent's name is taken for one of ours, or for a formula.
    lines = [[*row_columns, *_MEASURE_COLUMNS, *(f"own: {name}" for name in own)]]
    for row, measures in runs:
        cells = [getattr(row, name, None) for name in row_columns]
        cells += [getattr(measures, name) for name in _MEASURE_COLUMNS]
        cells += map(measures.numbers.get, own)
        lines.append(list(map(_written, cells)))
    return codecs.BOM_UTF8 + csv_lines(lines)


def _written(cell: object) -> str:
    if cell is None:
        return ""
    return as_text(cell) if isinstance(cell, str) else str(cell)
