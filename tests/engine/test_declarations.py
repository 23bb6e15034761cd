"""The engine trusts the attributes that engine/core/declared.pyx lists. These tests check them."""

import pytest

from support.probes import DECLARATIONS, complaint_about
from tickscope.engine import Action
from tickscope.engine.core.declared import Behaviour, Effect, Termination
from tickscope.engine.language.declarations import SPRITE_CLASSES, TRAITS

BASES = (Behaviour, Effect, Termination)
# Needs, which only the code that has them may declare.
NEEDS = {
    *("changes_partner", "recreated_type", "oriented_type", "finds_paths", "extra_memory"),
    *("decides_score", "decides_counters", "batch", "delays_effect", "can_end"),
}
# Promises that allow a short cut. It is safe to promise less.
PROMISES = {"sprites_needed", "has_own_update", "updates_in_bulk"}
# These say nothing about the code: they are rules of the game, which test_traces.py checks.
RULES = {"defaults", "actions", "tests_ground", "sets_limit", "leads_to_stype"}
MESSAGES = {"lenient", "parameter_error"}

WRONG_ON_PURPOSE = [
    ("killBoth", "sprites_needed", 1),
    ("halfSpeed", "sprites_needed", 0),
    ("killSprite", "decides_score", True),
    ("killSprite", "decides_counters", True),
    ("killSprite", "batch", True),
    ("shieldFrom", "delays_effect", True),
    ("killAll", "lenient", ("stype",)),
    ("killAll", "stype", "CountedType"),
    ("setSpeedForAll", "stype", "CountedType"),
    ("spawn", "stype", "CountedType"),
    ("Chaser", "stype", "CountedType"),
    ("SpawnPointMultiSprite", "stypes", "MutableTypes"),
    ("Flicker", "has_own_update", False),
    ("RandomMissile", "has_own_update", False),
    ("RandomBomber", "updates_in_bulk", True),
    ("BomberRandomMissile", "extra_memory", 1),
    ("Timeout", "can_end", False),
]


def attributes_of(implementation):
    return {
        name
        for name in dir(implementation)
        if not name.startswith("_")
        and name not in getattr(implementation, "__dataclass_fields__", ())
    }


def declared_needs():
    for name, declaration in DECLARATIONS.items():
        base = next(base for base in BASES if issubclass(declaration.implementation, base))
        for need in sorted(NEEDS & attributes_of(base)):
            if getattr(declaration.implementation, need) != getattr(base, need):
                yield name, need, getattr(base, need)


def test_every_attribute_has_a_test():
    assert set().union(*map(attributes_of, BASES)) == NEEDS | PROMISES | RULES | MESSAGES


@pytest.mark.parametrize("name", DECLARATIONS)
def test_a_declaration_names_only_what_exists(name):
    declaration = DECLARATIONS[name]
    implementation = declaration.implementation
    base = next(base for base in BASES if issubclass(implementation, base))
    traits = TRAITS.parameters if name in SPRITE_CLASSES else {}
    assert attributes_of(implementation) == attributes_of(base)
    assert declaration.defaults.keys() <= declaration.parameters.keys() | traits.keys()
    assert set(implementation.lenient) <= declaration.parameters.keys()
    assert set(getattr(implementation, "actions", ())) <= Action.__members__.keys()


@pytest.mark.parametrize("name", DECLARATIONS)
def test_a_declaration_is_true(name):
    complaint = complaint_about(name)
    assert not complaint, complaint


@pytest.mark.parametrize(("name", "need", "default"), list(declared_needs()))
def test_leaving_out_a_need_would_be_noticed(name, need, default):
    assert complaint_about(name, {need: default}), f"no probe shows that {name} needs {need}"


@pytest.mark.parametrize(("name", "attribute", "value"), WRONG_ON_PURPOSE)
def test_a_wrong_declaration_would_be_noticed(name, attribute, value):
    assert complaint_about(name, {attribute: value})
