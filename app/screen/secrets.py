"""What a game keeps from one player's eyes."""

from tickscope.app.runs.run import Run
from tickscope.engine.language.description import SpriteType


def unseen_by(kind: SpriteType, players: int) -> list[int]:
    """The seats. What is `hidden` from all of them is no secret: games say so of their floors."""
    traits, seats = kind.traits, range(players)
    is_one_sided = not all(map(traits.is_hidden_from, seats))
    return [
        seat
        for seat in seats
        if traits.is_invisible_to(seat) or (is_one_sided and traits.is_hidden_from(seat))
    ]


def withheld_types(run: Run) -> list[int]:
    """Those that a person may not see. At earlier ticks too, since a secret may last."""
    seat, description = run.persons_seat, run.recording.game.description
    return [
        kind.itype for kind in description.types if seat in unseen_by(kind, description.players)
    ]
