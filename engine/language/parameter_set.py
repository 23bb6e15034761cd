"""The ParameterSet block of a GameSpace: names that stand for values in the other blocks."""

from tickscope.engine.errors import Reporter, quote
from tickscope.engine.language.outline import Line, split_at_arrow, split_words


def read_parameter_set(lines: list[Line], report: Reporter) -> dict[str, str]:
    values = {}
    for line in lines:
        halves = split_at_arrow(line, "NAME > values=min:step:max value=v", report)
        if halves is None:
            continue
        name = halves[0][0]
        _, settings = split_words(halves[1], line, report)
        if "values" not in settings:
            report.error(line.number, f"{quote(name)} needs values=min:step:max.")
        elif "value" in settings:
            values[name] = settings["value"].value
        else:
            values[name] = settings["values"].value.split(":")[0]
            report.warn(
                line.number,
                f"{quote(name)} has no value=, so it is {values[name]}. "
                "The Java reference picks one at random.",
            )
    return values


def substitute(line: Line, values: dict[str, str]) -> None:
    """Put values in the place of their names, in a line's settings."""
    words = []
    for word in line.words:
        key, equals, value = word.partition("=")
        items = (values.get(item, item) for item in value.split(","))
        words.append(key + equals + ",".join(items))
    line.text = " ".join(words)
