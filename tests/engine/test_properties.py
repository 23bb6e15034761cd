"""What holds in any game, checked on generated ones."""

import pytest

from support.generated import history, mix, wander, without_short_cuts
from tickscope.engine import Game, Source
from tickscope.engine.core.compiled_level import CompiledLevel
from tickscope.engine.core.state import start
from tickscope.engine.language.level import read_level
from tickscope.engine.language.parser import parse
from tickscope.engine.tables import tabulate

TICKS = 50


def seeds(quick, long):
    return [
        *range(quick),
        *(pytest.param(seed, marks=pytest.mark.long) for seed in range(quick, long)),
    ]


def naive_start(written, seed):
    """The game without short cuts: every sprite is updated, and compared with every other."""
    # An unused giant makes one cell of the index as large as the level.
    rules = written.rules.replace(
        "    InteractionSet", "        giant > Immovable wMult=64 hMult=64\n    InteractionSet"
    )
    description = parse(Source("naive", rules))
    tables = without_short_cuts(tabulate(description))
    return start(
        CompiledLevel(tables, read_level(Source("level", written.level), description)), seed
    )


@pytest.mark.parametrize("seed", seeds(200, 3000))
def test_the_fast_path_agrees_with_a_naive_one(seed):
    written = mix(seed)
    state = written.start(seed)
    actions = wander(state, seed, TICKS)
    assert history(state, actions) == history(naive_start(written, seed), actions)


@pytest.mark.parametrize("seed", seeds(60, 600))
def test_a_clone_steps_like_its_original(seed):
    state = mix(seed).start(seed)
    actions = wander(state, seed, TICKS)
    history(state, actions[: seed % 10])
    twin = state.clone()
    assert history(twin, actions) == history(state, actions)


@pytest.mark.parametrize("seed", seeds(60, 600))
def test_copies_never_disturb_their_original(seed):
    written = mix(seed)
    game = Game.from_text(written.rules, written.level)
    actions = wander(game.start(), seed, TICKS)
    undisturbed = history(game.start(0, seed), actions)
    state, frames = game.start(0, seed), []
    for action in actions[: len(undisturbed)]:
        history(state.copy(), actions[:2])
        frames += history(state, [action])
    assert frames == undisturbed
