"""What the built-in agents need to know of a second player. In a game for one, nothing changes."""

from tickscope.engine import Action, Outcome, Sprite, State


def opponents_avatar(state: State) -> Sprite | None:
    return state.avatars[1 - state.seat] if state.players > 1 else None


def opponent_can_move(state: State) -> bool:
    """If so, the world does not wait for the agent, however still it looks."""
    avatar = opponents_avatar(state)
    if avatar is None or not avatar.alive:
        return False
    return any(action is not Action.NIL for action in state.actions_of(1 - state.seat))


def opponent_has_moved(state: State) -> bool:
    """In the last tick."""
    return state.players > 1 and state.last_actions[1 - state.seat] is not Action.NIL


def with_opponent(state: State, action: Action | None) -> State:
    """The position, with the opponent assumed to play this action, or with None to move at random.

    A search that sees one sample of each step plans with NIL. Otherwise it would count on the
    opponent's walking into a pit.
    """
    if state.players == 1:
        return state
    twin = state.clone()
    twin.assume_opponent(action)
    return twin


def is_defeated(state: State) -> bool:
    """A game for two may go on without the avatar."""
    if state.outcome is None and state.players > 1:
        return not state.avatar.alive
    return state.outcome is Outcome.LOSS
