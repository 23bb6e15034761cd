"""Where no search is found: an example of `explain()`, made from the agent's own variables."""

from textwrap import dedent

from tickscope.arena.evidence.models import Advice
from tickscope.arena.finders.accessors import is_number
from tickscope.arena.finders.found import Clues
from tickscope.arena.finders.walking import Reached, variables
from tickscope.arena.probing.values import Ref
from tickscope.engine import Action

_ADD = "Add this method to your agent, and the page shows what it returns."


def advise(clues: Clues, *, is_java: bool) -> Advice:
    reachable = variables(clues.reading)
    write = _in_java if is_java else _in_python
    if clues.state.players > 1:  # A figure for each action may be one for each of the opponent's.
        reachable = []
    if by_action := next((each for each in reachable if _is_by_action(each.ref)), None):
        return write(by_action, "action")
    listed = (each for each in reachable if _is_a_number_an_action(each.ref, clues))
    if by_index := next(listed, None):
        return write(by_index, "index")
    numbers = [name for name, value in clues.reading.agent.fields.items() if is_number(value)]
    if clues.context.calls or not numbers:
        return write(None, "action")
    return _numbers_in_java(numbers[:3]) if is_java else _numbers_in_python(numbers[:3])


def _is_by_action(ref: Ref) -> bool:
    if ref.kind != "map" or not 0 < ref.size <= len(Action):
        return False
    return all(isinstance(key, Action) for key in ref.keys(ref.size)) and all(
        map(is_number, ref.items())
    )


def _is_a_number_an_action(ref: Ref, clues: Clues) -> bool:
    has_room = ref.kind == "sequence" and ref.size == len(clues.state.actions)
    return has_room and bool(clues.context.calls) and all(map(is_number, ref.items()))


def _in_python(found: Reached | None, keyed_by: str) -> Advice:
    name = found.path.rpartition(".")[2] if found else "values"
    kept = []
    if found is None:
        kept.append(f"self.{name} = {{action: its_value for action in state.actions}}")
    elif found.frame:
        kept.append(f"self.{name} = {found.path}")
    values = f"self.{name}"
    if keyed_by == "index":
        kept.append("self.actions = state.actions")
        values = f"dict(zip(self.actions, {values}))"
    where = f"{found.frame.function}()" if found and found.frame else "act()"
    lines = ["from tickscope import views", ""]
    if kept:
        lines += [f"# In {where}, keep:", *kept, ""]
    lines += ["def explain(self):", f"    return views.ActionValues({values})"]
    return Advice(f"{_ADD} docs/agent-api.md has the other views.", "\n".join(lines))


def _numbers_in_python(names: list[str]) -> Advice:
    items = ", ".join(f'"{name}": self.{name}' for name in names)
    code = (
        f"from tickscope import views\n\ndef explain(self):\n    return views.Numbers({{{items}}})"
    )
    return Advice(f"{_ADD} Each number gets a chart.", code)


def _in_java(found: Reached | None, keyed_by: str) -> Advice:
    name = found.path if found else "values"
    if found and keyed_by == "index":
        item = f"{name}[i]" if "[" in found.ref.type_name else f"{name}.get(i)"
        remark = f"// Keep `{name}`, and the list of available `actions`, in fields.\n"
        body = f"""
            Map<Types.ACTIONS, Number> byAction = new HashMap<>();
            for (int i = 0; i < actions.size(); i++) {{
                byAction.put(actions.get(i), {item});
            }}
            return byAction;"""
    else:
        is_field = found and not found.frame
        remark = "" if is_field else f"// Keep each action's value in a field `{name}`, a Map.\n"
        body = f"\nreturn {name};"
    indented = dedent(body).replace("\n", "\n    ")
    code = f"{remark}public Map<Types.ACTIONS, ? extends Number> explain() {{{indented}\n}}"
    return Advice(f"{_ADD} It compiles in GVGAI too.", code)


def _numbers_in_java(names: list[str]) -> Advice:
    items = ", ".join(f'"{name}", {name}' for name in names)
    code = f"public Map<String, Number> explain() {{\n    return Map.of({items});\n}}"
    return Advice(f"{_ADD} Each number gets a chart.", code)
