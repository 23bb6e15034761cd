"""An agent's matches, counted by how they ended. The report, the marks and the pages all show these."""

from collections.abc import Sequence
from typing import NamedTuple, Self

from tickscope.arena.experiments.rows import MatchRow, Result

RESULT_HEADINGS: dict[Result, str] = {
    "win": "Wins",
    "both win": "Both win",
    "both lose": "Both lose",
    "loss": "Losses",
}
_POINTS: dict[Result, float] = {"win": 1, "both win": 0.5, "both lose": 0.5, "loss": 0}

Record = dict[str, list[MatchRow]]
"""By heading."""


def counted_result(row: MatchRow) -> Result:
    """A forfeit is a loss and no draw, even if the other forfeits too."""
    return "loss" if row.has_failed else row.result


def points(row: MatchRow) -> float:
    return _POINTS[counted_result(row)]


def contested_record(rows: Sequence[MatchRow]) -> Record:
    """The forfeits are among the losses."""
    by_result = {
        heading: [row for row in rows if counted_result(row) == result]
        for result, heading in RESULT_HEADINGS.items()
    }
    return by_result | {"Forfeits": [row for row in rows if row.has_failed]}


class CooperativeRecord(NamedTuple):
    wins: list[MatchRow]
    counted: list[MatchRow]
    forfeits: list[MatchRow]  # They are among the counted.
    left_out: list[MatchRow]  # Lost because the partner forfeited.

    @classmethod
    def of(cls, rows: Sequence[MatchRow]) -> Self:
        counted = [row for row in rows if not _is_partners_fault(row)]
        return cls(
            [row for row in counted if row.outcome == "win"],
            counted,
            [row for row in counted if row.has_failed],
            [row for row in rows if _is_partners_fault(row)],
        )


def cooperative_record(rows: Sequence[MatchRow]) -> Record:
    headings = ("Won together", "Cooperative matches", "Cooperative forfeits", "Left out")
    return dict(zip(headings, CooperativeRecord.of(rows), strict=True))


def _is_partners_fault(row: MatchRow) -> bool:
    is_lost_by_other = row.outcome == "loss" and row.opponent_forfeited and not row.has_failed
    return is_lost_by_other and row.opponent != row.agent
