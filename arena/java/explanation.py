"""The views that a Java agent's `explain()` stands for."""

import math
from collections.abc import Iterator

from tickscope.agents.views import ActionValues, Marks, Numbers, View
from tickscope.arena.java.messages import decoder
from tickscope.engine import Action


def views_in(message: bytes) -> Iterator[View]:
    """From java/tickscope/Explanation.java."""
    pairs = decoder()(message)
    if values := {key: number for key, number in pairs if isinstance(key, Action)}:
        yield ActionValues(dict(sorted(values.items())))
    if numbers := {key: number for key, number in pairs if isinstance(key, str)}:
        yield Numbers(numbers)
    places = ((key, number) for key, number in pairs if isinstance(key, list))
    labels = {
        (math.floor(x + 0.5), math.floor(y + 0.5)): _label(number)
        for (x, y), number in places
        if math.isfinite(x + y)
    }
    if labels:
        yield Marks("explain()", labels=labels)


def _label(number: float) -> float:
    return int(number) if number.is_integer() else number
