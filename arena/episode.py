"""Playing one game from start to end, in this process."""

import operator
from os import PathLike
from typing import Any

from tickscope.agents import Limit
from tickscope.agents.parameters import Value
from tickscope.arena.driver import Driver, libraries_undisturbed, seed_libraries
from tickscope.arena.evidence.choice import first_action_values, note_choice
from tickscope.arena.loading import AgentInfo, Loaded, describe_instance, load
from tickscope.arena.recording import Move, Player, Recording
from tickscope.arena.seeds import stream_seed
from tickscope.arena.specs import AgentSpec
from tickscope.engine import Game, InputError, LevelChoice, load_game

MAX_SEED = 2**53 - 1  # What a browser can hold exactly.


def play(
    game: Game | str | PathLike[str],
    agent: Any = "mcts",
    level: LevelChoice = 0,
    seed: int = 1,
    budget: str | Limit | None = None,
    *,
    explain: bool = True,
) -> Recording:
    """Play a game to its end. `agent` is an agent, or a spec such as "mcts:ndp=true".

    With `explain` the recording keeps each action's figures. An agent's exceptions pass through.
    """
    seed = operator.index(seed)
    check_seed(seed)
    if not isinstance(game, Game):
        game = load_game(game)
    with libraries_undisturbed():
        agent, info, parameters = _ready(agent, seed)
        player = new_player(info, parameters, budget)
        recording = Recording(game, game.level(level).source, seed, player)
        driver = Driver(agent, seed)
        state = recording.state_at(0)
        player.preparation = driver.decide(state, player.budget, preparing=True)
        while not state.outcome:
            decision = driver.decide(state, player.budget)
            assert decision.action is not None
            if explain and (view := first_action_values(driver)):
                note_choice(view, decision)
            recording.branch.moves.append(Move(decision.action, player, decision))
            state.advance(decision.action)
    return recording


def check_seed(seed: int) -> None:
    if abs(seed) > MAX_SEED:
        raise InputError(f"A seed must be within the limit of ±{MAX_SEED:,}.")


def new_player(
    info: AgentInfo, parameters: dict[str, Value], budget: str | Limit | None, since: int = 0
) -> Player:
    limit = Limit.parse(info.budget if budget is None else budget)
    return Player(info.id, info.title, parameters, limit, info.source_hash, since)


def new_driver(loaded: Loaded, parameters: dict[str, Value], seed: int) -> Driver:
    seed_libraries(stream_seed(seed))  # Its __init__ may draw too.
    return Driver(loaded.build(parameters), seed)


def _ready(agent: Any, seed: int) -> tuple[Any, AgentInfo, dict[str, Value]]:
    if isinstance(agent, type):
        agent = agent()
    if not isinstance(agent, str):
        return agent, *describe_instance(agent)
    spec = AgentSpec.parse(agent)
    loaded = load(spec)
    parameters = loaded.info.changed(spec.parameters)
    return new_driver(loaded, parameters, seed).agent, loaded.info, parameters
