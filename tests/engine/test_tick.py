"""The order of things within a tick: updates, timers, edge rules, collisions and shields."""

import pytest

from support.scenes import Case, Scene

SHIELD = "avatar pad > shieldFrom ftype=killSprite stype=box"
DEADLY = "avatar box > killSprite"
BOTH = "* > pad box"
FAMILY = "kin > Passive\n  one >\n  two >"
TICKING = "avatar TIME > stepBack scoreChange=1 timer=3"

UPDATES = [
    Case(
        "later types are updated first",
        Scene("Axy", sprites="x > RandomNPC\ny > RandomNPC"),
        "-",
        {"y": [(20, 10)], "x": [(20, 0)]},
    ),
    Case(
        "a child of an earlier type is updated at birth",
        Scene("Ax", sprites="y > RandomNPC\nx > SpawnPoint stype=y"),
        "-",
        {"y": [(20, 0)]},
    ),
    Case(
        "a child of a later type waits",
        Scene("Ax", sprites="x > SpawnPoint stype=y\ny > RandomNPC"),
        "-",
        {"y": [(10, 0)]},
    ),
    Case(
        "a group's own sprites are never updated",
        Scene("Ak", sprites="kin > RandomNPC\n  one >"),
        "-",
        {"kin": [(10, 0)]},
    ),
    Case(
        "a singleton group has one member",
        Scene("Aot", sprites="kin > Passive singleton=True\n  one >\n  two >"),
        "",
        {"one": [(10, 0)], "two": []},
    ),
]
TIMERS = [
    Case("a TIME rule fires in tick 0", Scene("A", TICKING), "-----", {"score": 1}),
    Case("nextExecution delays it", Scene("A", f"{TICKING} nextExecution=9"), "---", {"score": 0}),
    Case("until tick timer", Scene("A", f"{TICKING} nextExecution=9"), "----", {"score": 1}),
    Case("it repeats", Scene("A", f"{TICKING} repeating=True"), "-------", {"score": 3}),
    Case(
        "of equal timers the later fires first",
        Scene("Ab", "box TIME > transformTo stype=gem\nbox TIME > transformTo stype=pad"),
        "-",
        {"gem": [], "pad": [(10, 0)]},
    ),
    Case(
        "a timer always scores",
        Scene("Abb", "box TIME > killIfHasMore resource=gem limit=1 scoreChange=1"),
        "-",
        {"score": 2},
    ),
]
EDGES = [
    Case(
        "one pixel outside is the edge",
        Scene("Ad", "dart EOS > killSprite", "dart > Missile orientation=RIGHT speed=0.1"),
        "--",
        {"dart": []},
    ),
    Case("EOS may come first", Scene("A", "EOS avatar > stepBack"), "L", {"avatar": [(0, 0)]}),
    Case(
        "each mention runs all of a type's edge rules",
        Scene("A", "avatar EOS > halfSpeed\navatar EOS > reverseDirection scoreChange=1"),
        "L",
        {"score": 2, "avatar.speed": [0.25]},
    ),
    Case(
        "edge rules come before collisions",
        Scene("bAd", "box dart > killSprite\ndart EOS > wrapAround"),
        "--",
        {"box": []},
    ),
]
COLLISIONS = [
    Case(
        "a repeated pair is hoisted",
        Scene("Ab", "avatar box > halfSpeed\nbox avatar > killSprite\navatar box > stepBack"),
        "R",
        {"box": [(10, 0)]},
    ),
    Case(
        "a killed sprite is still a partner",
        Scene("Ab", f"box avatar > killSprite\n{DEADLY}"),
        "R",
        {"avatar": []},
    ),
    Case(
        "a dead avatar pays for each enemy",
        Scene("A*", f"{DEADLY} scoreChange=-1", mapping="* > box box"),
        "R",
        {"score": -2},
    ),
    Case(
        "sprites that swap cells do not meet",
        Scene("dA", "avatar dart > killSprite"),
        "-L",
        {"avatar": [(0, 0)]},
    ),
    Case(
        "sprites at rest keep colliding",
        Scene("A*", "box pad > halfSpeed scoreChange=1", mapping=BOTH),
        "---",
        {"score": 3},
    ),
    Case(
        "a slow sprite meets one that steps into its cell",
        Scene("d../.A.", "dart avatar > killSprite", "dart > Missile orientation=RIGHT speed=0.1"),
        "----U",
        {"dart": []},
    ),
    Case(
        "a push against member order needs repeat",
        Scene(".bbbA", "box avatar > bounceForward\nbox box > bounceForward repeat=2"),
        "L",
        {"box": [(0, 0), (10, 0), (20, 0)]},
    ),
    Case(
        "a rule on a child covers its parent's own sprites, and not its sibling's",
        Scene("Akt", "one avatar > killSprite", FAMILY),
        "RR",
        {"kin": [], "two": [(20, 0)]},
    ),
    Case("a rule can be off", Scene("Ab", f"{DEADLY} enabled=False"), "R", {"avatar": [(10, 0)]}),
]
SHIELDS = [
    Case(
        "a shield saves",
        Scene("A*", f"{SHIELD}\n{DEADLY}", mapping=BOTH),
        "R",
        {"avatar": [(10, 0)]},
    ),
    Case(
        "only from later rules",
        Scene("A*", f"{DEADLY}\n{SHIELD}", mapping=BOTH),
        "R",
        {"avatar": []},
    ),
    Case("and for one tick", Scene("Apb", f"{SHIELD}\n{DEADLY}"), "RR", {"avatar": []}),
]


@pytest.mark.parametrize("case", UPDATES + TIMERS + EDGES + COLLISIONS + SHIELDS, ids=str)
def test_order(case):
    case.check()
