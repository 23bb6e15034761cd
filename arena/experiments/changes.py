"""Which stored rows an edited experiment would play just as they are, and why the others go."""

from collections import Counter
from dataclasses import dataclass, field

from tickscope.arena.experiments.agent_files import AgentFiles
from tickscope.arena.experiments.experiment import AgentConfig, Experiment, GameText, Trial
from tickscope.arena.experiments.rows import Row
from tickscope.arena.experiments.store import Store

_REASONS_SHOWN = 50


@dataclass
class Changes:
    kept: dict[int, Row] = field(default_factory=dict)  # As they will be, by their old numbers.
    outdated: list[Row] = field(default_factory=list)
    reasons: Counter[tuple[str, str]] = field(default_factory=Counter)  # What happens, and why.

    @property
    def moves_rows(self) -> bool:
        return bool(self.outdated) or any(old != row.row for old, row in self.kept.items())

    @property
    def summary(self) -> list[str]:
        lines = [
            f"{action} {number:,} row{'s' * (number != 1)}: {reason}."
            for (action, reason), number in self.reasons.items()
        ]
        if len(lines) > _REASONS_SHOWN:
            lines[_REASONS_SHOWN:] = [f"There are {len(lines) - _REASONS_SHOWN:,} more changes."]
        return lines


def changes_since(old: Store, experiment: Experiment) -> Changes:
    comparison, changes = _Comparison(old, experiment), Changes()
    for row in old.rows():
        trial = old.experiment.trial(row.row)  # Both rows of a match stay, or both go.
        if reason := comparison.why_removed(trial):
            change = ("Removed", reason)
        elif reason := comparison.why_replaced(trial, row):
            change = ("Replacing", reason)
        elif number := experiment.row_number(trial):
            changes.kept[row.row] = row.renumbered(number)
            continue
        else:
            change = ("Removed", "the lists of agents and opponents no longer call for them")
        changes.reasons[change] += 1
        changes.outdated.append(row)
    return changes


class _Comparison:
    def __init__(self, old: Store, experiment: Experiment) -> None:
        self._old, self._new = old.experiment, experiment
        self._agents = experiment.configs_by_name
        self._games = {game.name: game for game in experiment.games}
        self._seeds = set(experiment.seeds)

        files, before = AgentFiles(old.folder), self._old.configs_by_name
        self._agent_changes = {
            config.name: _agent_change(config, before[config.name]) or files.change_for(config)
            for config in experiment.configs
            if config.name in before
        }

    def why_removed(self, trial: Trial) -> str | None:
        game = trial.game.name
        for name in trial.names:
            if name not in self._agents:
                return f"the agent {name} is no longer in the experiment"
        if game not in self._games:
            return f"the game {game} is no longer in the experiment"
        if trial.level not in self._games[game].levels:
            return f"level {trial.level} of {game} is no longer in the experiment"
        if trial.seed not in self._seeds:
            return f"the seed {trial.seed} is no longer in the experiment"
        return None

    def why_replaced(self, trial: Trial, row: Row) -> str | None:
        # More patience can only help a run that hung, but less could stop any.
        patience, before = self._new.patience, self._old.patience
        if patience < before or (patience > before and "hung" in row.statuses):
            return "the patience has changed"
        wanted, kept = self._new.extras, self._old.extras
        if wanted.prints and not kept.prints:
            return "what the agents print was not kept"
        users = [name for name in trial.names if self._agents[name].file]
        if users and wanted.node_counts and kept.measures and not kept.node_counts:
            return f"the nodes of {users[0]} were not counted"
        game_change = _game_change(self._games[row.game], trial.game, row.level)
        agent_changes = (self._agent_changes[name] for name in trial.names)
        return game_change or next(filter(None, agent_changes), None)


def _agent_change(now: AgentConfig, before: AgentConfig) -> str | None:
    # The folders in an id only tell it from its namesakes, who may come and go.
    ids = {config.agent.rpartition("/")[2] for config in (now, before)}
    if len(ids) > 1 or now.source_hash != before.source_hash:
        return f"the code of {now.name} has changed"
    if now.settings != before.settings:
        return f"the parameters of {now.name} have changed"
    if now.budget != before.budget:
        return f"the budget of {now.name} has changed"
    return None


def _game_change(now: GameText, before: GameText, level: int) -> str | None:
    if now.rules != before.rules:
        return f"the rules of {now.name} have changed"
    if now.levels[level] != before.levels[level]:
        return f"level {level} of {now.name} has changed"
    for key in sorted(GameText.model_fields.keys() - {"rules", "levels"}):
        if getattr(now, key) != getattr(before, key):
            return f"the {key} of {now.name} has changed"
    return None
