"""Redundant Action Avoidance (dos Santos & Bernardino): shun actions that undo the last one."""

from collections.abc import Mapping, Sequence
from typing import Literal, NamedTuple

from tickscope.agents.opponent import with_opponent
from tickscope.engine import Action, Category, RolloutPolicy, State

RedundancyKind = Literal["position", "execution", "properties"]


class Redundancy(NamedTuple):
    action: Action
    kind: RedundancyKind


class _Snapshot(NamedTuple):
    position: tuple[int, int]
    orientation: tuple[float, float]
    properties: tuple[int, int, dict[str, int]]
    creations: frozenset[int]

    @classmethod
    def of(cls, state: State) -> "_Snapshot":
        avatar = state.avatar
        creations = state.sprites(category=Category.FROM_AVATAR)
        return cls(
            position=(avatar.x, avatar.y),
            orientation=avatar.orientation,
            properties=(avatar.itype, avatar.health, avatar.resources),
            creations=frozenset(sprite.id for sprite in creations),
        )


def detect_redundancies(start: State) -> dict[Action, Redundancy]:
    """For each action, the first one found that is redundant after it.

    Steps with a collision prove nothing, so a wall beside the start hides a pair for good.
    """
    start = with_opponent(start, Action.NIL)  # Or its shots would be taken for the avatar's.
    before = _Snapshot.of(start)
    found = {}
    for first in start.actions:
        after_first = _quiet_step(start, first)
        if after_first is None:
            continue
        between = _Snapshot.of(after_first)
        for second in start.actions:
            after_second = _quiet_step(after_first, second)
            if after_second and (kind := _redundancy(before, between, _Snapshot.of(after_second))):
                found[first] = Redundancy(second, kind)
                break
    return found


def _quiet_step(state: State, action: Action) -> State | None:
    future = state.copy()
    future.advance(action)
    return None if future.events or future.outcome else future


def _redundancy(before: _Snapshot, between: _Snapshot, after: _Snapshot) -> RedundancyKind | None:
    if before.position != between.position and after.position == before.position:
        return "position"
    if between.creations - before.creations and after == between:
        return "execution"
    if before.properties != between.properties and after.properties == before.properties:
        return "properties"
    return None


def chances_after(
    redundant: Action, actions: Sequence[Action], penalty: float
) -> dict[Action, float]:
    """The redundant action loses the part `penalty` of its chance, and the others share that."""
    count = len(actions)
    if count == 1:
        return {redundant: 1}
    chances = dict.fromkeys(actions, (1 + penalty / (count - 1)) / count)
    chances[redundant] = (1 - penalty) / count
    return chances


def avoiding(
    redundancies: Mapping[Action, Redundancy], actions: Sequence[Action], penalty: float
) -> RolloutPolicy:
    return RolloutPolicy(
        {
            first: chances_after(second.action, actions, penalty)
            for first, second in redundancies.items()
        }
    )
