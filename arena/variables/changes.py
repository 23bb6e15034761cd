"""Picking out what has changed between two listings."""

from msgspec.structs import replace

from tickscope.arena.variables.listing import Listing, VariableRow


def can_compare(now: Listing, before: Listing) -> bool:
    """Whether all that is open now was read before too."""
    was_open = before.opened
    return all(was_open.get(name, True) for name, is_open in now.opened.items() if is_open)


def with_changes(now: Listing, before: Listing) -> list[VariableRow]:
    """Of something new, only the outermost row is marked."""
    earlier = {row.name: row for row in before.rows}
    rows, new_depth = [], None
    for row in now.rows:
        if new_depth is not None and row.depth > new_depth:
            rows.append(row)
            continue
        old = earlier.get(row.name)
        new_depth = None if old else row.depth
        if old is None:
            rows.append(row if before.is_cut else replace(row, change="new"))
        elif before.digests[row.name] == now.digests[row.name]:
            rows.append(row)
        else:
            rows.append(replace(row, change="changed", was=_former(row, old)))
    return rows


def _former(row: VariableRow, old: VariableRow) -> str:
    """Its former size, or its former value if that was a scalar."""
    if row.kind != "value":
        return ""
    if row.note and old.note:
        return old.note.rpartition(" ")[2] if old.note != row.note else ""
    return old.text if old.is_open is None and old.text != row.text else ""
