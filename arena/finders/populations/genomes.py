"""What may be a plan's genes: actions, indexes, letters or real numbers, bare or in objects."""

from collections.abc import Sequence

from tickscope.arena.finders.action_codes import as_action
from tickscope.arena.probing.values import MAX_ITEMS, Ref, Value

MAX_GENES = 400
_MAX_CODE = 12


class _Letters(Ref):
    """A text, as the sequence of its letters. A digit is an index."""

    kind = "sequence"
    type_name = "str"
    is_users = False

    def __init__(self, text: str) -> None:
        self.id = hash(text)
        self._text = text

    @property
    def size(self) -> int:
        return len(self._text)

    def items(self, limit: int = MAX_ITEMS) -> Sequence[Value]:
        return [int(each) if each.isdecimal() else each for each in self._text[:limit]]


def spelled_out(value: Value) -> Value:
    """A text that may be a plan, such as `LRUD` or `0312`, as a sequence. Anything else as it is."""
    if isinstance(value, str) and 2 < len(value) <= MAX_GENES and as_action(value) is None:
        return _Letters(value)
    return value


def _unwrapped(gene: Value) -> Value:
    """The one action of an object that refers to no other, or its only field."""
    if not isinstance(gene, Ref) or gene.kind != "object":
        return gene
    parts = list(gene.fields.values())
    if any(isinstance(part, Ref) for part in parts):
        return gene
    held = [part for part in parts if as_action(part) is not None] or parts
    return held[0] if len(held) == 1 else gene


def genes_in(value: Value) -> tuple[Value, ...]:
    genome = spelled_out(value)
    return tuple(map(_unwrapped, genome.items(MAX_GENES))) if isinstance(genome, Ref) else ()


def is_genome(value: Value) -> bool:
    value = spelled_out(value)
    if not isinstance(value, Ref) or value.kind != "sequence" or not 2 <= value.size <= MAX_GENES:
        return False
    start = list(map(_unwrapped, value.items(4)))
    if are_real(start) or all(as_action(gene) is not None for gene in start):
        return True
    return value.size > 2 and all(
        is_index(gene) or (isinstance(gene, str) and len(gene) < _MAX_CODE) for gene in start
    )


def are_real(genes: Sequence[Value]) -> bool:
    return len(genes) > 3 and all(type(gene) is float for gene in genes)


def is_index(gene: Value) -> bool:
    return type(gene) is int and 0 <= gene < _MAX_CODE
