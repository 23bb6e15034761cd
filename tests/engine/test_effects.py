"""What each effect does."""

import pytest

from support.scenes import Case, Scene, about
from tickscope.engine.language.declarations import EFFECTS

COLLECT = "gem avatar > collectResource\n"
HEALTHY = "avatar > MovingAvatar healthPoints=3 limitHealthPoints=5"
ONCOMING = "dart > Missile orientation=LEFT"
BALL = "dart > Missile physicstype=CONT orientation=RIGHT speed=4"
FAMILY = "kin > Immovable\n  one >\n  two >"


def case(rules, level, moves, expected, sprites=""):
    """The last rule is the one under test."""
    effect = rules.splitlines()[-1].split(">")[1].split()[0]
    return Case(effect, Scene(level, f"{rules} scoreChange=1", sprites), moves, expected)


def holding(rule, gems, expected):
    """The avatar collects some gems and then steps on a pad."""
    return case(COLLECT + rule, f"A{'g' * gems}p", "R" * (gems + 1), expected)


KILLING = [
    case("box avatar > killSprite", "Ab", "R", {"box": [], "avatar": [(10, 0)], "score": 1}),
    case("box avatar > killBoth", "Ab", "R", {"box": [], "avatar": []}),
    case("avatar pad > killAll stype=box", "Apbb", "R", {"box": [], "score": 1}),
    case("avatar pad > killAll stype=kin", "Apo", "R", {"one": [(20, 0)]}, FAMILY),
    holding("avatar pad > killIfHasLess resource=gem limit=1", 1, {"avatar": [], "score": 1}),
    holding("avatar pad > killIfHasLess resource=gem limit=1", 2, {"score": 0}),
    holding("avatar pad > killIfHasMore resource=gem limit=2", 2, {"avatar": [], "score": 1}),
    holding("avatar pad > killIfHasMore resource=gem limit=2", 1, {"score": 0}),
    holding(
        "pad avatar > killIfOtherHasMore resource=gem limit=2 subtract=True",
        3,
        {"pad": [], "avatar.resources": [{"gem": 1}]},
    ),
    holding("pad avatar > killIfOtherHasMore resource=gem limit=2", 1, {"pad": [(20, 0)]}),
    case("avatar box > killIfAlive", "Ab", "R", {"avatar": []}),
    case("box avatar > killSprite\navatar box > killIfAlive", "Ab", "R", {"avatar": [(10, 0)]}),
    case("box avatar > killIfFromAbove", "A/b", "D", {"box": []}),
    case("box avatar > killIfFromAbove", "b/A", "U", {"box": [(0, 0)], "score": 0}),
    case("avatar dart > killIfFrontal", "A.d", "-R", {"avatar": []}, ONCOMING),
    case("avatar dart > killIfFrontal", "d./.A", "-U", {"avatar": [(10, 0)]}),
    case("avatar dart > killIfNotFrontal", "A.d", "-R", {"avatar": [(10, 0)]}, ONCOMING),
    case("avatar dart > killIfNotFrontal", "d./.A", "-U", {"avatar": []}),
    case("avatar pad > killIfFast limspeed=0.5", "Ap", "R", {"avatar": []}),
    case("avatar pad > killIfFast", "Ap", "R", {"avatar": [(10, 0)], "score": 1}),
    case("avatar pad > killIfSlow limspeed=2", "Ap", "R", {"avatar": []}),
    case("avatar pad > killIfSlow", "Ap", "R", {"avatar": [(10, 0)]}),
    case("box avatar > killIfNotUpright", "Ab", "R", {"box": []}),
    case("box avatar > killIfNotUpright", "Ab", "R", {"box": [(10, 0)]}, "box > Door rotation=4.7"),
]
MOVING = [
    case("avatar wall > stepBack", "Aw", "R", {"avatar": [(0, 0)]}),
    case("dart wall > stepBack pixelPerfect=True", "d.wA", "----", {"dart": [(10, 0)]}, BALL),
    case("box avatar > bounceForward", "Ab.", "R", {"box": [(20, 0)]}),
    case(
        "box avatar > bounceForward\nbox wall > undoAll",
        "Abw",
        "R",
        {"avatar": [(0, 0)], "box": [(10, 0)]},
    ),
    case("avatar wall > undoAll notStype=dart", "Aw/d.", "-R", {"dart": [(10, 10)]}),
    case("box dart > pullWithIt", "db.A", "--", {"box": [(20, 0)]}),
    case("avatar x > teleportToExit", "Axpp", "R", {"avatar": [(30, 0)]}, "x > Portal stype=pad"),
    case("avatar x > teleportToExit", "Ax", "R", {"avatar": []}, "x > Portal stype=pad"),
    case("dart EOS > wrapAround offset=0.5", "A.d", "--", {"dart": [(5, 0)]}),
    case("dart wall > reverseDirection", "Adw", "---", {"dart": [(10, 0)]}),
    case("dart wall > flipDirection", "Adw", "--", {"dart.orientation": [(0, 1)]}),
    case("dart wall > turnAround", "Adw", "---", {"dart": [(0, 20)]}),
    case("dart x > attractGaze", "Adx", "---", {"dart": [(20, -10)]}, "x > Door orientation=UP"),
    case("dart pad > attractGaze", "Adp", "---", {"dart": [(30, 0)]}),
    case("dart pad > align", "Adp", "--", {"dart": [(20, 0)], "dart.orientation": [(0, 0)]}, BALL),
]
BOUNCING = [
    case("dart wall > wallStop", "d.wA", "----", {"dart": [(10, 0)], "dart.speed": [0]}, BALL),
    case("dart wall > wallBounce", "d.wA", "-----", {"dart": [(4, 0)], "score": 1}, BALL),
    case("dart wall > wallBounce", "dw/Aw", "--", {"score": 2}, f"{BALL} hMult=2"),
    case("dart wall > wallReverse", "dwA", "--", {"dart.orientation": [(-1, 0)]}, BALL),
    case(
        "dart pad > bounceDirection",
        "dp/.A",
        "--",
        {"dart.orientation": about((-0.866, -0.5))},
        f"{BALL}\npad > Immovable hMult=2",
    ),
]
CREATING = [
    case("box avatar > cloneSprite", "Ab", "R", {"box": [(10, 0)] * 2}),
    case("pad avatar > spawn stype=box", "Ap", "R", {"box": [(10, 0)]}),
    case("pad avatar > spawn stype=box prob=0.5", "Ap", "R", {"box": [], "score": 1}),
    holding(
        "avatar pad > spawnIfHasMore stype=box resource=gem limit=2 spend=1",
        2,
        {"box": [(30, 0)], "avatar.resources": [{"gem": 1}]},
    ),
    holding("avatar pad > spawnIfHasMore stype=box resource=gem limit=2", 1, {"box": []}),
    holding("avatar pad > spawnIfHasLess stype=box resource=gem limit=1", 1, {"box": [(20, 0)]}),
    holding("avatar pad > spawnIfHasLess stype=box resource=gem", 1, {"box": [], "score": 0}),
    case("pad avatar > spawnBehind stype=box", "Ap", "R-", {"box": [(0, 0)]}),
    case("pad avatar > spawnAbove stype=box", "Ap", "R", {"box": [(10, -10)]}),
    case("pad avatar > spawnBelow stype=box stepBack=True", "Ap", "R-", {"box": [(0, 10)]}),
    case("pad avatar > spawnLeft stype=box", "Ap", "R", {"box": [(0, 0)]}),
    case("pad avatar > spawnRight stype=box", "Ap", "R", {"box": [(20, 0)]}),
    *(
        case(
            "pad avatar > spawnIfCounterSubTypes stype=box estype=gem stypeCount=kin limit=2 "
            "subTypesNum=1",
            level,
            "R",
            {made: [(10, 0)]},
            FAMILY,
        )
        for level, made in [("Apot", "box"), ("Apoo", "gem")]
    ),
]
TRANSFORMING = [
    case("box avatar > transformTo stype=gem", "Ab", "R", {"box": [], "gem": [(10, 0)]}),
    case(
        f"{COLLECT}avatar pad > transformTo stype=hero killSecond=True",
        "Agp.",
        "RRR",
        {"hero": [(30, 0)], "hero.resources": [{"gem": 1}], "hero.health": [3], "pad": []},
        f"{HEALTHY}\nhero > MovingAvatar",
    ),
    case("avatar pad > transformToAll stype=box stypeTo=gem", "Apb", "R", {"gem": [(20, 0)]}),
    *(
        case(
            "pad avatar > transformIfCount stype=gem estype=dart stypeCount=box geq=1",
            level,
            "R",
            {made: [(10, 0)], "score": score},
        )
        for level, made, score in [("Apb", "gem", 1), ("Ap", "dart", 0)]
    ),
    case("pad avatar > transformToRandomChild stype=kin", "Ap", "R", {"two": [(10, 0)]}, FAMILY),
    case(
        "pad avatar > transformToSingleton stype=box stype_other=gem",
        "Apb",
        "R",
        {"box": [(10, 0)], "gem": [(20, 0)], "pad": []},
    ),
]
HOLDING = [
    case("gem avatar > collectResource", "Agggg", "RRRR", {"gem": [(40, 0)], "score": 3}),
    case(
        f"{COLLECT}x avatar > collectResourceIfHeld heldResource=gem",
        "Axgx",
        "RRR",
        {"x": [(10, 0)], "avatar.resources": [{"gem": 1, "x": 1}]},
        "x > Resource",
    ),
    holding("avatar pad > changeResource resource=gem value=-5", 1, {"avatar.resources": [{}]}),
    holding("avatar pad > changeResource resource=gem value=3", 1, {"score": 0}),
    case("avatar pad > addHealthPoints", "Ap", "R--", {"avatar.health": [4], "score": 1}, HEALTHY),
    case("avatar pad > addHealthPointsToMax value=9", "Ap", "R", {"avatar.health": [5]}, HEALTHY),
    case(
        "avatar pad > subtractHealthPoints scoreChangeIfKilled=10",
        "Ap",
        "R--",
        {"avatar": [], "score": 12},
        HEALTHY,
    ),
    case("avatar pad > subtractHealthPoints stype=box", "Apbb", "R", {"box": [(30, 0)]}),
]
OTHERS = [
    case("avatar pad > addTimer timer=2 ftype=killAll stype=box", "Apb", "RL", {"box": [(20, 0)]}),
    case(
        "avatar pad > addTimer timer=2 ftype=killAll stype=box",
        "Apb",
        "RL-",
        {"box": [], "score": 2},
    ),
    case("avatar pad > shieldFrom ftype=killSprite stype=box", "Ap", "R", {"score": 1}),
    case("avatar pad > setSpeedForAll stype=dart value=3", "Ap/d.", "RL", {"dart": [(30, 10)]}),
    case("avatar pad > increaseSpeedToAll stype=dart", "Apd", "R", {"dart.speed": about(1.1)}),
    case("avatar pad > decreaseSpeedToAll stype=dart value=2", "Apd", "R", {"dart.speed": [0]}),
    case("avatar pad > halfSpeed", "Ap.", "RR", {"avatar": [(15, 0)]}),
    case("dart pad > waterPhysics", "Adp", "---", {"dart.orientation": about((0.999, 0.05))}, BALL),
    case(
        "avatar pad > updateSpawnType stype=gem spawnPoint=x",
        "Apx",
        "RL",
        {"box": [(20, 0)], "gem": [(20, 0)]},
        "x > SpawnPoint stype=box",
    ),
    case(
        "avatar box > killAll stype=gem scoreChange=5\navatar pad > removeScore",
        "Abp",
        "RR",
        {"score": 1},
    ),
]
CASES = KILLING + MOVING + BOUNCING + CREATING + TRANSFORMING + HOLDING + OTHERS


@pytest.mark.parametrize("case", CASES, ids=str)
def test_effect(case):
    case.check()


def test_every_effect_has_a_case():
    assert {case.subject for case in CASES} == set(EFFECTS)
