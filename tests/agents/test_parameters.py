from dataclasses import dataclass
from typing import ClassVar

import pytest

from tickscope import Agent, InputError, parameter
from tickscope.agents.parameters import build, parameters_of


class Tunable(Agent):
    depth: int = parameter(10, 1, 50)
    rate: float = 1
    greedy: bool = False
    mode: str = parameter("fast", choices=("fast", "safe"))
    shared: ClassVar[int] = 3
    _private: int = 0


def test_typed_fields_are_the_parameters():
    found = parameters_of(Tunable)
    assert {name: each.kind for name, each in found.items()} == {
        "depth": "int",
        "rate": "float",
        "greedy": "bool",
        "mode": "str",
    }
    assert (Tunable().depth, Tunable(depth=3).depth) == (10, 3)


def test_text_is_converted():
    agent = build(Tunable, {"depth": "20", "rate": "0.5", "greedy": "TRUE", "mode": "safe"})
    assert (agent.depth, agent.rate, agent.greedy, agent.mode) == (20, 0.5, True, "safe")


@pytest.mark.parametrize(
    ("name", "given", "value"),
    [
        ("depth", " 1e1 ", 10),
        ("depth", 5.0, 5),
        ("rate", 2, 2.0),
        ("rate", "-inf", float("-inf")),
        ("greedy", "Off", False),
        ("greedy", 1, True),
    ],
)
def test_a_value_may_be_spelt_in_other_ways(name, given, value):
    assert repr(getattr(build(Tunable, {name: given}), name)) == repr(value)


@pytest.mark.parametrize(
    ("given", "message"),
    [
        ({"depth": "0"}, "depth must be a whole number from 1 up to 50, not '0'"),
        ({"depth": "2.5"}, "depth must be a whole number"),
        ({"depth": True}, "depth must be a whole number"),
        ({"rate": "nan"}, "rate must be a number"),
        ({"greedy": "maybe"}, "true or false"),
        ({"mode": "slow"}, "one of fast, safe"),
        ({"dept": 1}, "Did you mean 'depth'"),
    ],
)
def test_a_bad_value_is_named(given, message):
    with pytest.raises(InputError, match=message):
        build(Tunable, given)


def test_a_subclass_may_change_a_default_and_keeps_the_range():
    class Shallow(Tunable):
        depth = 2

    assert (parameters_of(Shallow)["depth"].default, parameters_of(Shallow)["depth"].high) == (
        2,
        50,
    )


def test_an_own_init_sees_the_parameters():
    class Derived(Tunable):
        def __init__(self):
            self.twice = 2 * self.depth

    assert build(Derived, {"depth": 4}).twice == 8


def test_arguments_of_init_and_dataclass_fields_are_parameters_too():
    class Plain(Agent):
        def __init__(self, width=3):
            self.width = width

    @dataclass
    class Fields(Agent):
        width: int = parameter(3, 1, 9)

    assert build(Plain, {"width": "7"}).width == build(Fields, {"width": "7"}).width == 7
