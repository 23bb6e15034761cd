"""What a state can tell of the ticks that it runs."""

from typing import NamedTuple

from tickscope.engine.core.observation import Event, Sprite
from tickscope.engine.vocabulary import Action, Outcome


class RolloutStep(NamedTuple):
    """One step of a rollout, and how things stood after it."""

    action: Action
    events: list[Event]
    reward: int
    outcome: Outcome | None
    avatar: Sprite


class Execution(NamedTuple):
    """One execution of a rule. A sprite that the rule did not have has type and id -1.

    The score and the avatar are those of the state's seat.
    """

    rule: int
    first_type: int
    first_id: int
    second_type: int
    second_id: int
    x: int
    y: int
    score: int
    avatar_dead: bool  # By the time that it had run.
    opponents_score: int = 0
