"""Playing one game from start to end, into a recording."""

import builtins
import operator
import sys
from collections.abc import Sequence
from contextlib import ExitStack, closing
from functools import partial
from os import PathLike
from typing import Any, NamedTuple

from tickscope.agents import Limit
from tickscope.arena.driver import Driver
from tickscope.arena.failures import AgentError, ArenaError, ArenaFailure
from tickscope.arena.game_loop import LocalSeat, Seat, play_turns
from tickscope.arena.global_rngs import libraries_undisturbed, seed_libraries
from tickscope.arena.host import AgentHost, GameEvent, GameRequest, GameSoFar, Printed
from tickscope.arena.lateness import LatenessRules, competition, lenient
from tickscope.arena.loading import describe_instance, new_controller
from tickscope.arena.matches import HostedSeat
from tickscope.arena.played_game import PlayedGame
from tickscope.arena.seeds import agent_seed, check_seed, stream_seed
from tickscope.arena.specs import AgentSpec
from tickscope.arena.workers.attached import play_attached
from tickscope.arena.workers.in_process_host import InProcessHost
from tickscope.arena.workers.instance_host import InstanceCopy
from tickscope.arena.workers.worker import Worker
from tickscope.engine import Game, InputError, LevelChoice, load_game

DEFAULT_OPPONENT = "random"


class Entrant(NamedTuple):
    agent: Any  # A spec, a class or an object.
    budget: str | Limit | None  # None for its own.


def play(
    game: Game | str | PathLike[str],
    agent: Any = "mcts",
    level: LevelChoice = 0,
    seed: int = 1,
    budget: str | Limit | None = None,
    *,
    explain: bool = True,
    strict: bool = False,
    max_ticks: int | None = None,
    opponent: Any = None,
    seat: int = 0,
    opponent_budget: str | Limit | None = None,
) -> PlayedGame:
    """Play a game to its end. `agent` is an agent, or a spec such as "mcts:ndp=true" or "mine.py".

    With `explain` the recording keeps each action's figures, and can show the searches of an agent
    that is given as an object. With `strict` an experiment's rules on
    late moves apply. An agent in a file plays in a new process. An agent's exceptions pass through.
    `max_ticks` is GVGAI's MAX_TIMESTEPS. By default it is the game's: see `Game.max_ticks`.

    In a game for two, `agent` takes `seat`, and the result is seen from there. `opponent` is given as
    `agent` is, and is "random" by default. It has `budget` too, unless it has an `opponent_budget`.
    """
    seed = operator.index(seed)
    check_seed(seed)
    if not isinstance(game, Game):
        game = load_game(game)
    game = game.with_max_ticks(max_ticks)
    played = PlayedGame(game, game.level(level).source, seed)
    rules = competition if strict else lenient
    played.sit_at(operator.index(seat))
    entrants = seat_entrants(played, Entrant(agent, budget), Entrant(opponent, opponent_budget))
    try:
        play_into(played, entrants, rules, explain=explain, module_folders=sys.path)
    except AgentError as error:
        if error.original is None:
            raise
        if error.failure.traceback:
            error.original.add_note(f"In the agent's process:\n{error.failure.traceback}")
        raise error.original from None
    for number, conduct in enumerate(played.conduct):
        if conduct.failure:
            failed = AgentError(conduct.failure)
            failed.add_note(f"That was player {number}, at tick {played.ticks}.")
            raise failed
    return played


def seat_entrants(played: PlayedGame, ours: Entrant, opponent: Entrant) -> list[Entrant]:
    """By seat, with ours in the current one. What is None of the opponent takes its default."""
    if played.game.players == 1:
        if opponent.agent is not None or opponent.budget is not None:
            raise InputError(f"{played.game.name} is a game for one player, so it has no opponent.")
        return [ours]
    theirs = Entrant(
        DEFAULT_OPPONENT if opponent.agent is None else opponent.agent,
        ours.budget if opponent.budget is None else opponent.budget,
    )
    return [ours if seat == played.seat else theirs for seat in played.seats]


def play_into(
    played: PlayedGame,
    entrants: Sequence[Entrant],
    rules: LatenessRules,
    *,
    explain: bool,
    measure: bool = False,
    module_folders: Sequence[str] = (),
) -> None:
    """`played` has the turns so far, even if an agent fails or the user interrupts.

    Only the current seat is measured. In a game for two, an agent that fails in another process
    forfeits, and nothing is raised.
    """
    requests: dict[int, GameRequest] = {}
    limits = [None if each.budget is None else Limit.parse(each.budget) for each in entrants]
    for number, (agent, _) in enumerate(entrants):
        if isinstance(agent, str | AgentSpec):
            requests[number] = GameRequest(
                GameSoFar.of(played, played.branch, 0, number),
                AgentSpec.parse(agent) if isinstance(agent, str) else agent,
                limits[number],
                rules,
                explain,
                measure=measure and number == played.seat,
                keep_prints=len(entrants) > 1,
                module_folders=tuple(module_folders),
            )
    if len(entrants) == 1 and requests and _needs_process(requests[0]):
        _play_alone(played, requests[0])
        return

    with libraries_undisturbed(), ExitStack() as workers:
        seats: list[Seat] = []
        hosted: dict[int, HostedSeat] = {}
        for number, (agent, _) in enumerate(entrants):
            if number in requests:
                hosted[number] = _hosted_seat(played, requests[number], workers)
                seats.append(hosted[number])
            else:
                seats.append(_local_seat(played, number, agent, limits[number], rules, explain))
        state = played.state_at(0)
        for number, turn in play_turns(seats, state):
            played.add(turn, number)
        for number, seat in hosted.items():
            seat.leave(state.for_seat(number))
            if isinstance(seat.failure, ArenaFailure):
                raise ArenaError(seat.failure.message)
            if seat.failure:
                print(seat.failure.output, end="")
                played.add_failure(seat.failure, number)


def _play_alone(played: PlayedGame, request: GameRequest) -> None:
    try:
        play_attached(request, played.add)
    except AgentError as error:
        if played.controller and not isinstance(error.failure, ArenaFailure):
            played.note_forfeit("crashed", error.failure.message)
        raise


def _needs_process(request: GameRequest) -> bool:
    """In this one, the recording would count as a measured agent's memory."""
    return bool(request.spec.file or request.measure)


def _hosted_seat(played: PlayedGame, request: GameRequest, workers: ExitStack) -> HostedSeat:
    number = request.start.seat

    def hear(event: GameEvent) -> None:
        if isinstance(event, Printed):
            print(event.text, end="", flush=True)
        played.add(event, number)

    host: AgentHost = InProcessHost()
    if _needs_process(request):
        host = workers.enter_context(closing(Worker()))
    seat = HostedSeat(host, hear)
    seat.begin(partial(host.take_seat, request))
    if seat.failure:  # A mistake in the command, and no game to forfeit.
        whose = f"Player {number} could not be loaded. " if played.game.players > 1 else ""
        raise InputError(f"{whose}{seat.failure.text}")
    return seat


def _local_seat(
    played: PlayedGame,
    number: int,
    agent: object,
    limit: Limit | None,
    rules: LatenessRules,
    explain: bool,
) -> LocalSeat:
    """No other process can load this agent. So a copy of it is kept, to show its searches later."""
    seed = agent_seed(played.seed, number)
    if isinstance(agent, type):
        seed_libraries(stream_seed(seed))  # Its __init__ may draw too.
        agent = agent()
    info, parameters = describe_instance(agent)
    controller = new_controller(info, parameters, limit, seat=number)
    played.add(controller, number)
    watched = None
    if explain and info.spec.file:
        copy = played.instances[number] = InstanceCopy(agent, info)
        is_in_notebook = hasattr(builtins, "__IPYTHON__") or not info.sources
        if is_in_notebook and not copy.will_repeat:
            watched = info.spec
    return LocalSeat(Driver(agent, seed), controller.budget, rules, explain, watched)
