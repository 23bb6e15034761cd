"""Individuals whose genes are, by a slip, a variable of their class."""

import re
from collections.abc import Iterator, Mapping

from tickscope.arena.finders.accessors import ITSELF
from tickscope.arena.finders.populations.genomes import genes_in, is_genome
from tickscope.arena.finders.populations.plans import MAX_MEMBERS, Member, Plans
from tickscope.arena.finders.walking import Reached
from tickscope.arena.probing.values import Ref, Value


class _WithStatic(Ref):
    """An object that has a variable of its class among its fields, as its own code sees it."""

    def __init__(self, own: Ref, name: str, value: Value) -> None:
        self.id, self.type_name = own.id, own.type_name
        self.kind, self.is_users = own.kind, own.is_users
        self._fields = {name: value, **own.fields}

    @property
    def fields(self) -> Mapping[str, Value]:
        return self._fields


def plans_with_static_genes(holder: Reached, statics: Mapping[str, Value]) -> Iterator[Plans]:
    first = next(iter(holder.ref.items(1)), None) if holder.ref.kind == "sequence" else None
    if not (isinstance(first, Ref) and first.kind == "object" and first.is_users):
        return
    for path, value in statics.items():
        *classes, name = re.split(r"[.$]", path)
        if classes[-1:] != [first.type_name] or not is_genome(value):
            continue
        genes = genes_in(value)
        if len(set(genes)) < len(genes):  # Otherwise it is a table of the actions.
            members = [
                Member(_WithStatic(each, name, value), (index,))
                for index, each in enumerate(holder.ref.items(MAX_MEMBERS))
                if isinstance(each, Ref)
            ]
            yield Plans(holder, members, ITSELF.then(name, name))
