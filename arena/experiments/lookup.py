"""Finding the agents and games that a file names. Its paths start from its own folder."""

from collections.abc import Mapping, Sequence
from pathlib import Path

from tickscope.agents import Limit
from tickscope.agents.parameters import Value
from tickscope.arena.experiments.experiment import AgentConfig, GameText
from tickscope.arena.experiments.toml_fields import repeated
from tickscope.arena.failures import AgentError
from tickscope.arena.java.jdk import find_jdk
from tickscope.arena.loading import load_preset
from tickscope.arena.specs import AgentInfo, AgentSpec
from tickscope.arena.toml_files import located
from tickscope.arena.workers.describing import describe
from tickscope.engine import Game, InputError
from tickscope.engine.catalogue import Catalogue
from tickscope.engine.errors import quote


def find_agent(written: str, folder: Path) -> tuple[AgentInfo, dict[str, Value]]:
    """The agent of a spec, and the parameters that the spec sets."""
    spec = AgentSpec.parse(written, folder)
    if spec.is_java:
        find_jdk()  # Its message says all.
    try:
        infos = describe(spec) if spec.file else [load_preset(spec.name).info]
    except AgentError as error:
        cause = f"{error.failure.message}\n{error.failure.traceback}".strip()
        raise InputError(f"{written} cannot be loaded. {cause}") from None
    if len(infos) > 1:
        choices = ", ".join(info.id for info in infos)
        raise InputError(f"{written} has several agents. Choose one of: {choices}")
    return infos[0], dict(spec.parameters)


def new_config(
    name: str, info: AgentInfo, given: Mapping[str, object], budget: str | None
) -> AgentConfig:
    with located(info.id):
        parameters = info.changed(given)
    return AgentConfig(
        name=name,
        agent=info.id,
        title=info.title,
        file=info.spec.file,
        parameters=parameters,
        settings={key: each.default for key, each in info.parameters.items()} | parameters,
        budget=str(Limit.parse(info.budget if budget is None else budget)),
        source_hash=info.source_hash,
        sources=info.sources if info.spec.file else (),
    )


def find_games(
    written: Sequence[str],
    levels: Sequence[int] | None,
    folder: Path,
    catalogue: Catalogue,
    max_ticks: int | None,
) -> list[GameText]:
    games = [_game_text(each, levels, folder, catalogue, max_ticks) for each in written]
    if name := repeated(game.name for game in games):
        raise InputError(f"two games are called {quote(name)}. Rename one of the files.")
    return games


def _game_text(
    written: str,
    levels: Sequence[int] | None,
    folder: Path,
    catalogue: Catalogue,
    max_ticks: int | None,
) -> GameText:
    is_path = written.lower().endswith(".txt")
    path = folder / Path(written).expanduser() if is_path else catalogue.find(written).path
    game = Game.from_file(path)
    numbers = levels or game.levels or [0]  # Asking for 0 gets the message for a game with none.
    return GameText(
        name=game.name if is_path else written,
        stem=game.name,
        rules=game.source.text,
        levels={number: game.level(number).source.text for number in sorted(numbers)},
        max_ticks=max_ticks or game.max_ticks,
        players=game.players,
        both_can_win=(True, True) in game.description.results,
        is_cooperative=game.description.is_cooperative,
    )
