"""The declarations as documentation."""

from pathlib import Path

import pytest

from support.scenes import Scene
from tickscope.engine import Game
from tickscope.engine.language.declarations import EFFECTS, SPRITE_CLASSES, TERMINATIONS, TRAITS
from tickscope.engine.language.manual import OPENING, manual

PAGE = Path(__file__).parents[2] / "docs" / "language.md"
DECLARATIONS = SPRITE_CLASSES | EFFECTS | TERMINATIONS | {"sprite": TRAITS}
NAMED_IN_EXAMPLES = """\
monster > RandomNPC
shot > Missile
goal > Door
crate > Passive
gate > Portal stype=goal
"""


def test_the_page_is_up_to_date():
    assert PAGE.read_text(encoding="utf-8") == manual(), "run: make format"


def test_the_opening_example_plays():
    game = Game.from_text(OPENING.split("```")[1], "Ag")
    state = game.start()
    state.rollout(100)
    assert (game.warnings, state.outcome) == ((), "win")


@pytest.mark.parametrize("name", SPRITE_CLASSES | EFFECTS | TERMINATIONS)
def test_an_example_shows_its_own_subject_and_draws_no_warning(name):
    example = DECLARATIONS[name].example
    sprites = NAMED_IN_EXAMPLES.splitlines()
    if name in SPRITE_CLASSES:
        sprites = [line for line in sprites if line.split()[0] != example.split()[0]] + [example]
    scene = Scene(
        "A",
        rules=example if name in EFFECTS else "",
        sprites="\n".join(sprites),
        endings=f"Timeout limit=9\n{example if name in TERMINATIONS else ''}",
    )
    assert name in example.split()
    assert scene.game().warnings == ()


@pytest.mark.parametrize("name", DECLARATIONS)
def test_every_parameter_is_explained(name):
    parameters = DECLARATIONS[name].parameters.values()
    assert [each.name for each in parameters if not each.note and each.annotation != "RuleId"] == []
