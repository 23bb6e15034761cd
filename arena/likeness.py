"""Which states a proof may take as one. The fewer things a game's rules can tell, the more."""

from dataclasses import dataclass

from tickscope.engine import Game, State
from tickscope.engine.language.description import Description, Ending, Rule
from tickscope.engine.limits import MAX_PLAYERS

# The plain parts of puzzles. Whatever is not listed is taken to read everything, and to use luck.
_PLAIN_CLASSES = frozenset(
    {"Conveyor", "Door", "Immovable", "Missile", "MovingAvatar", "Passive", "Resource"}
)
_PLAIN_EFFECTS = frozenset(
    {
        "attractGaze",
        "bounceForward",
        "changeResource",
        "collectResource",
        "killBoth",
        "killIfHasLess",
        "killIfHasMore",
        "killIfOtherHasMore",
        "killSprite",
        "stepBack",
        "transformTo",
        "undoAll",
    }
)


@dataclass(frozen=True)
class Likeness:
    timeless: bool = False  # Neither the score nor being later can help to win.
    facing: bool = True  # It may matter which way a box was last pushed.
    luck: bool = True  # The random numbers may matter.

    @classmethod
    def of(cls, game: Game) -> "Likeness":
        description = game.description
        waiting_may_win = any(map(_may_reward_waiting, description.endings))
        facing = any(_may_read_facing(rule, description) for rule in description.rules)
        has_opponent = game.players > 1  # Its moves are luck, and waiting may change them.
        timeless = not (waiting_may_win or has_opponent)
        return cls(timeless, facing, has_opponent or _may_use_luck(description))

    def key(self, state: State) -> int:
        fingerprint = state.fingerprint(timeless=self.timeless, facing=self.facing)
        return hash((fingerprint, state._luck)) if self.luck else fingerprint


def _may_reward_waiting(ending: Ending) -> bool:
    counts_score = bool(getattr(ending.termination, "count_score", False))
    return counts_score or (ending.is_timeout and any(map(any, ending.results(MAX_PLAYERS))))


def _may_use_luck(description: Description) -> bool:
    """An effect whose chance is 1 draws a random number all the same."""
    classes = {type(each.behaviour).__name__ for each in description.types if each.behaviour}
    return not classes <= _PLAIN_CLASSES or any(
        rule.effect_name not in _PLAIN_EFFECTS or getattr(rule.effect, "prob", 1) < 1
        for rule in description.rules
    )


def _may_read_facing(rule: Rule, description: Description) -> bool:
    types = description.types
    if rule.effect_name == "bounceForward":  # It reads the pusher's.
        pushers = (types[each] for _, partner in rule.pairs for each in types[partner].family)
        return not all(each.is_avatar or each.behaviour is None for each in pushers)
    if rule.effect_name == "transformTo":
        return bool(getattr(rule.effect, "forceOrientation", True))
    return rule.effect_name not in _PLAIN_EFFECTS
