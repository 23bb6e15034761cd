"""How games end."""

import pytest

from support.scenes import Case, Scene
from tickscope.engine.language.declarations import TERMINATIONS

EAT = "box avatar > killSprite counter=1,0\ngem avatar > killSprite scoreChange=-1"
FAMILY = "kin > Immovable\n  one >\n  two >"
NO_BOXES = "SpriteCounter stype=box win=True"


def case(endings, level, outcome, tick, counters=0):
    """The avatar walks right for six ticks, and eats boxes and gems."""
    scene = Scene(level, EAT, FAMILY, endings, options=f"no_counters={counters}")
    subject = endings.splitlines()[-1].split()[0]
    return Case(subject, scene, "RRRRRR", {"outcome": outcome, "tick": tick})


CASES = [
    case(NO_BOXES, "Ab.b", "win", 3),
    case("SpriteCounter stype=box limit=1", "Ab.b", "loss", 1),
    case("SpriteCounter stype=box count_score=True", "Agb", "win", 2),
    case("SpriteCounterMore stype=kin limit=2 win=True", "Aot", "win", 1),
    case("SpriteCounterMore stype=kin limit=3", "Aot", None, 6),
    case("MultiSpriteCounter stype1=box stype2=gem limit=1 win=True", "Abgb", "win", 2),
    case("MultiSpriteCounter stype1=box limit=3", "A.b", None, 6),
    case("MultiSpriteCounter stype1=box limit=1 min=True", "A.bb", "loss", 1),
    case("MultiSpriteCounterSubTypes stype1=kin limit=2 subTypesNum=2", "Aot", "loss", 1),
    case("MultiSpriteCounterSubTypes stype1=kin limit=2 subTypesNum=2", "Aoo", None, 6),
    case("Timeout limit=5 win=True", "A", "win", 6),
    case("Timeout limit=2 use_counter=True limits=2,0", "Abb", "win", 3, counters=1),
    case("Timeout limit=2 use_counter=True compare=True win=True", "A", "loss", 3, counters=2),
    case(f"{NO_BOXES}\nTimeout limit=0", "Ab", "win", 1),
    # The counter above it sees only in the next tick that it may end the game again.
    case(f"{NO_BOXES}\nStopCounter stype1=gem limit=1", "A.b.g", "win", 5),
]


@pytest.mark.parametrize("case", CASES, ids=str)
def test_termination(case):
    case.check()


def test_every_termination_has_a_case():
    assert {case.subject for case in CASES} == set(TERMINATIONS)


def test_scenery_is_counted():
    scene = Scene("Ap", endings="SpriteCounter stype=pad")
    pad = next(kind for kind in scene.game().description.types if kind.name == "pad")
    assert scene.game().is_fixed(pad.itype)
    assert scene.play("--").outcome is None


def test_a_dead_avatar_ends_nothing_by_itself():
    state = Scene("Ap", "avatar pad > killSprite").play("R--")
    assert (state.avatar.alive, state.outcome, state.tick) == (False, None, 3)


def test_an_endless_game_is_lost_after_2001_ticks():
    state = Scene("A").play("-" * 3000)
    assert (state.outcome, state.tick, state.ending) == ("loss", 2001, None)
