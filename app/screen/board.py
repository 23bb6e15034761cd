"""The board at one tick, and what the game did to get there."""

from collections.abc import Iterable

from msgspec.structs import asdict

from tickscope.app.protocol.game import (
    Arrival,
    Board,
    FiredRule,
    ShownPlayer,
    ShownSprite,
    SpriteDetails,
)
from tickscope.arena.evidence import plain
from tickscope.arena.history import Branch, counted_score
from tickscope.arena.recording import Recording
from tickscope.arena.review.endings import fatal_execution
from tickscope.engine import Game, Sprite, State

_MAX_FIRED = 100
_NO_DETAILS = SpriteDetails()


def show_sprite(sprite: Sprite, block_size: int) -> ShownSprite:
    details = SpriteDetails(resources=sprite.resources)
    across, down = sprite.orientation
    if across or down:
        details.orientation = (plain.figure(across), plain.figure(down))
    if sprite.width != block_size or sprite.height != block_size:
        details.size = (sprite.width, sprite.height)
    if sprite.speed:
        details.speed = plain.figure(sprite.speed)
    if sprite.rotation:
        details.rotation = plain.figure(sprite.rotation)
    if sprite.max_health or sprite.health:
        details.health = (sprite.health, sprite.max_health)
    of_note = None if details == _NO_DETAILS else details
    return ShownSprite(sprite.id, sprite.itype, sprite.x, sprite.y, of_note)


def show_board(state: State, game: Game, *, hidden: bool = True) -> Board:
    """An agent's own state does not give away its `hidden` sprites."""
    changing = (kind.itype for kind in game.description.types if not game.is_fixed(kind.itype))
    sprites = (sprite for itype in changing for sprite in state.sprites(itype=itype, hidden=hidden))
    return board_with(sprites, state)


def board_with(sprites: Iterable[Sprite], state: State) -> Board:
    block_size = state.block_size
    players = [
        ShownPlayer(show_sprite(avatar, block_size), avatar.alive, counted_score(score, end), end)
        for avatar, score, end in zip(state.avatars, state.scores, state.outcomes, strict=True)
    ]
    return Board(
        **asdict(players[state.seat]),
        seat=state.seat,
        players=players,
        tick=state.tick,
        sprites=[show_sprite(sprite, block_size) for sprite in sprites],
        actions=list(state.actions),
        gave_up=state.gave_up,
    )


def show_arrival(recording: Recording, branch: Branch, tick: int) -> Arrival:
    if tick == 0:
        return Arrival([], None)
    description = recording.game.description
    state = recording.state_at(tick - 1, branch)
    was_dead = not state.avatar.alive
    fired: dict[tuple[int, int, int, bool], FiredRule] = {}
    executions = branch.moves[tick - 1].trace(state)
    fatal = None if was_dead else fatal_execution(executions, state)
    for each in executions:
        is_fatal = each is fatal
        rule, alike = description.rules[each.rule], (each.first_type, each.second_type, is_fatal)
        entry = fired.setdefault(
            (each.rule, *alike),
            FiredRule(
                rule.line, rule.effect_name, *alike, scores=[0] * state.players, times=0, places=[]
            ),
        )
        for seat in recording.seats:
            entry.scores[seat] += each.score if seat == state.seat else each.opponents_score
        entry.times += 1
        if each.first_type >= 0 and entry.times <= _MAX_FIRED:
            entry.places.append((each.x / state.block_size, each.y / state.block_size))
    ending = None if state.ending is None else description.endings[state.ending].line
    return Arrival(list(fired.values()), ending)
