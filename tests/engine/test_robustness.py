"""No file and no game may crash or hang the engine. `sanitize.py` runs these with sanitizers."""

import re
from contextlib import suppress
from random import Random

import pytest

from support.generated import mix, wander
from support.scenes import Scene
from tickscope.engine import Action, Game, GameError, LimitError

SPLINTERS = [
    *">=,#-+. \t\n\r\0\x0c\x1c\x85\u2028\ufeffé٣²",
    *["EOS", "TIME", "wall", "avatar", "GameSpace", "stype=", "ftype=addTimer", ",,"],
    *["NaN", "1e999", "9" * 5000, "0" * 5000 + "1", "2147483648"],
    *["\n    SpriteSet\n", "\n    ParameterSet\n        gem > values=: value="],
]


def batches(quick, long):
    slow = (pytest.param(batch, marks=pytest.mark.long) for batch in range(quick, long))
    return [*range(quick), *slow]


def damaged(text, rng):
    pieces = re.split(r"(\s+|=|,)", text)
    for _ in range(rng.choice([1, 2, 8])):
        place = rng.randrange(len(pieces))
        replacement = rng.choice([[], [rng.choice(SPLINTERS)], [rng.choice(pieces)]])
        pieces[place : place + rng.choice([0, 1, 1, 5])] = replacement
        pieces = pieces or [""]
    return "".join(pieces)


def exercise(state, seed, ticks):
    with suppress(LimitError):
        for action in wander(state, seed, ticks):
            state.trace(action)
            state = state.clone()
    shown = state.sprites(hidden=True)
    assert len({sprite.id for sprite in shown}) == len(shown)
    assert (state.avatar.id in {sprite.id for sprite in shown}) == state.avatar.alive
    assert all(not sprite.hidden for sprite in state.at(1, 1))


@pytest.mark.parametrize("batch", batches(10, 150))
def test_a_damaged_file_plays_or_is_refused_with_a_reason(batch):
    rng, written = Random(batch), mix(batch)
    for _ in range(30):
        level = damaged(written.level, rng) if rng.random() < 0.3 else written.level
        try:
            state, refusal = Game.from_text(damaged(written.rules, rng), level).start(), ""
        except GameError as error:
            state, refusal = None, str(error)
        if state is None:
            assert re.match(r"game(_lvl0)?\.txt:[1-9]\d*: error: \S", refusal)
        else:
            exercise(state, batch, 3)


@pytest.mark.parametrize("batch", batches(5, 80))
@pytest.mark.parametrize("extreme", [False, True])
def test_a_generated_game_runs_or_meets_a_limit(batch, extreme):
    for seed in range(10 * batch, 10 * batch + 10):
        exercise(mix(seed, extreme=extreme).start(seed), seed, 60)


HEAP = "* >" + " x" * 100
OPEN_FIELD = "/".join(["A" + "." * 199, *["x" * 200] * 199])
RUNAWAYS = {
    "spawners of spawners": (
        Scene("Ax", sprites="x > SpawnPoint stype=y\ny > SpawnPoint stype=x"),
        "60,000 sprites",
    ),
    "clones of clones": (Scene("A*", "x x > cloneSprite", "x > Passive", mapping=HEAP), "limit"),
    "timers": (
        Scene("A*", "x x > addTimer timer=999 ftype=undoAll", "x > Passive", mapping=HEAP),
        "limit",
    ),
    "chasers of a crowd": (Scene(OPEN_FIELD, sprites="x > Chaser stype=x"), "compares sprites"),
    "searches": (Scene(OPEN_FIELD, sprites="x > PathChaser stype=avatar"), "compares sprites"),
    "a crowd in one cell of the index": (
        Scene("A" + "*" * 500, "x x > stepBack", "x > RandomNPC\ny > Door wMult=64", mapping=HEAP),
        "compares sprites",
    ),
}


@pytest.mark.parametrize("name", RUNAWAYS)
def test_a_runaway_game_is_stopped_for_good(name):
    scene, words = RUNAWAYS[name]
    state = scene.play()
    with pytest.raises(LimitError, match=words):
        state.rollout(100)
    with pytest.raises(LimitError, match=words):
        state.copy().advance(Action.NIL)


def test_a_heap_that_meets_only_scenery_is_no_trouble():
    scene = Scene("Aw" + "*" * 300, "x wall > stepBack", "x > RandomNPC", mapping=HEAP)
    assert scene.play().rollout(20) == 20
