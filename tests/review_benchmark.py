"""How often Review names a planted fault, and how often it raises a false alarm.

python tests/review_benchmark.py faults first       # Or second: each fault, on each of its games.
python tests/review_benchmark.py twins first        # The sound agents, on every bundled game.
python tests/review_benchmark.py built-in
"""

import argparse
import os
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory

from support.bundled import bundled_games
from support.planted import PLANTED, Examiner, Fault, faults_in
from tickscope import independent_seeds
from tickscope.agents.presets import PRESETS

SOUND_TICKS = 15
BUILT_IN_BUDGET = "1000calls"


@dataclass(frozen=True)
class Detection:
    fault: Fault
    game: str
    kinds: list[str]  # Of the findings, the surest first.

    @property
    def is_named(self):
        return self.fault.kind in self.kinds

    @property
    def is_first(self):
        return self.kinds[:1] == [self.fault.kind]


def detect(fault, seed=1):
    with TemporaryDirectory() as folder, Examiner(fault.plant(Path(folder))) as examiner:
        diagnoses = [
            examiner.diagnose(game, fault.budget, fault.ticks, seed) for game in fault.games
        ]
    return [
        Detection(fault, game, [finding.kind for finding in diagnosis.findings])
        for game, diagnosis in zip(fault.games, diagnoses, strict=True)
    ]


def false_alarms(agent, budget, seeds, ticks=SOUND_TICKS, games=()):
    """By default over every bundled game for one. Each seed plays another level."""
    alarms = []
    with Examiner(agent) as examiner:
        for game in games or bundled_games(players=1):
            for level, seed in enumerate(independent_seeds(seeds)):
                diagnosis = examiner.diagnose(f"{game}:{level}", budget, ticks, seed)
                texts = [f"{each.kind}: {each.text}" for each in diagnosis.findings]
                place = f"{agent} on {game}:{level}, seed {seed}"
                alarms += [f"{place}: {text}" for text in texts + diagnosis.remarks]
    return alarms


def sound_agents(faults):
    """Each with the budget of its first fault."""
    return {fault.agent.resolve(): fault.budget for fault in reversed(faults)}


def report_faults(faults, threads):
    detections = []
    for of_one_fault in threads.map(detect, faults):
        detections += of_one_fault
        for each in of_one_fault:
            if not each.is_first:
                fault = each.fault
                place = f"{fault.agent.parent.name}/{fault.agent.name} on {each.game}"
                print(f"{place}, {fault.name}: {fault.kind}, but {each.kinds}", flush=True)

    named = Counter(each.fault.kind for each in detections if each.is_named)
    for kind, games in sorted(Counter(each.fault.kind for each in detections).items()):
        print(f"{kind:<26}{named[kind]:>3} of {games}")
    first = sum(each.is_first for each in detections)
    ever = len({id(each.fault) for each in detections if each.is_named})
    print(f"Named in {named.total()} of {len(detections)} games, and first in {first}.")
    print(f"{ever} of {len(faults)} faults were named in at least one of their games.")


def report_false_alarms(budgets, seeds, threads):
    count = 0
    for alarms in threads.map(partial(false_alarms, seeds=seeds), budgets, budgets.values()):
        count += len(alarms)
        for alarm in alarms:
            print(alarm, flush=True)
    print(f"{count} false alarms on {len(budgets)} agents.")


def main():
    parser = argparse.ArgumentParser(usage=__doc__)
    parser.add_argument("what", choices=["faults", "twins", "built-in"])
    parser.add_argument("set", nargs="?", default="first")
    parser.add_argument("--seeds", type=int, default=3)
    parser.add_argument("--jobs", type=int, default=os.cpu_count())
    options = parser.parse_args()
    faults = faults_in(PLANTED / options.set)
    with ThreadPoolExecutor(options.jobs) as threads:
        if options.what == "faults":
            report_faults(faults, threads)
        elif options.what == "twins":
            report_false_alarms(sound_agents(faults), options.seeds, threads)
        else:
            report_false_alarms(dict.fromkeys(PRESETS, BUILT_IN_BUDGET), options.seeds, threads)


if __name__ == "__main__":
    main()
