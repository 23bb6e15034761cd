"""Planted faults: a sound agent, and the edits that make its faulty twin."""

import random
import shutil
import tomllib
from dataclasses import dataclass
from pathlib import Path

from tickscope import load_game
from tickscope.arena.failures import AgentError
from tickscope.arena.history import History
from tickscope.arena.host import DecisionRequest
from tickscope.arena.loading import new_controller
from tickscope.arena.moves import JointMove, Move
from tickscope.arena.review.diagnosis import Diagnosis, ReviewedAgent
from tickscope.arena.specs import AgentSpec
from tickscope.arena.workers.worker import Worker

PLANTED = Path(__file__).parent.parent / "review" / "planted"


@dataclass(frozen=True)
class Fault:
    name: str
    agent: Path
    kind: str
    games: list[str]
    budget: str
    ticks: int
    edits: list[dict[str, str]]

    def plant(self, folder):
        """Write the faulty twin into the folder, and return its file."""
        if self.agent.suffix == ".java":
            twin = Path(shutil.copytree(self.agent.parent, folder / self.agent.parent.name))
            twin /= self.agent.name
        else:
            twin = Path(shutil.copy(self.agent, folder))
        for edit in self.edits:
            file = twin.with_name(edit.get("file", twin.name))
            text = file.read_text(encoding="utf-8")
            assert text.count(edit["old"]) == 1, f"{self.name}: {edit['old']}"
            file.write_text(text.replace(edit["old"], edit["new"]), encoding="utf-8")
        return twin


def faults_in(folder):
    return [
        Fault(**fields | {"agent": file.parent / fields["agent"]})
        for file in sorted(folder.rglob("faults.toml"))
        for fields in tomllib.loads(file.read_text(encoding="utf-8"))["fault"]
    ]


class Examiner:
    """Plays one agent's games, and runs the detectors on them."""

    def __init__(self, agent):
        self._worker = Worker()
        self._spec = AgentSpec.parse(str(agent))
        self._info = self._worker.load(self._spec)[0]

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self._worker.close()

    def diagnose(self, game, budget, ticks, seed=0, seat=0):
        """`game` is a name and a level, as `crypt:0`. A game ends early if the agent fails.

        Any opponent moves at random.
        """
        name, level = game.rsplit(":", 1)
        rules = load_game(name)
        rng = random.Random(seed)
        info, worker = self._info, self._worker
        parameters = info.changed(self._spec.parameters)
        controller = new_controller(info, parameters, budget)
        controller.id = 0  # So that one process serves all its games.
        controller.seat = seat
        history = History(rules, rules.level_source(int(level)), seed, controller)
        history.sit_at(seat)
        branch = history.branch
        while history.ticks < ticks and not history.has_ended(branch):
            request = DecisionRequest.of(history, branch, history.ticks, controller, info.spec)
            try:
                decision = worker.decide(request)
            except AgentError:
                if not branch.moves:
                    raise
                break
            if decision.action is None:
                controller.preparation = decision
            else:
                state = history.last_state()
                drawn = JointMove.of_actions(
                    rng.choice(state.actions_of(each)) for each in history.seats
                )
                branch.moves.append(drawn.with_move(seat, Move.as_decided(decision, controller)))
        diagnosis = Diagnosis(history, {controller: ReviewedAgent(info.spec, {}, False)})
        for _ in diagnosis.work(worker):
            pass
        return diagnosis
