"""UCT that keeps the subtree of its move, scales its values, and shows its tree with explain()."""

from dataclasses import dataclass, field
from math import log, sqrt

from tickscope import Action, Agent, Outcome
from tickscope.agents.views import Tree, TreeNode


@dataclass
class Branch:
    move: Action = Action.NIL
    count: int = 0
    gain: float = 0.0
    below: list = field(default_factory=list)

    @property
    def mean(self):
        return self.gain / self.count if self.count else 0.0


class KeptTree(Agent):
    c: float = 1.0
    top = None

    def act(self, state, budget):
        kept = self.top.below if self.top else []
        self.top = next((each for each in kept if each.move == state.last_action), Branch())
        self.low, self.high = -1.0, 1.0
        for _ in budget:
            self.iterate(state.copy(), state.score)
        return max(self.top.below, key=lambda each: each.count).move

    def iterate(self, game, base):
        line = [self.top]
        while game.outcome is None and len(line) <= 10:
            here = line[-1]
            known = [each.move for each in here.below]
            fresh = [move for move in game.actions if move not in known]
            if fresh:
                here.below.append(Branch(self.rng.choice(fresh)))
            line.append(here.below[-1] if fresh else self.pick(here))
            game.advance(line[-1].move)
            if fresh:
                break
        game.rollout(max(0, 11 - len(line)))
        gain = game.score - base + {Outcome.WIN: 4, Outcome.LOSS: -4}.get(game.outcome, 0)
        self.low, self.high = min(self.low, gain), max(self.high, gain)
        for branch in line:
            branch.count += 1
            branch.gain += gain

    def pick(self, parent):
        def score(child):
            scaled = (child.mean - self.low) / (self.high - self.low)
            return scaled + self.c * sqrt(log(parent.count + 1) / max(1, child.count))

        return max(parent.below, key=score)

    def explain(self):
        yield Tree(self.top, lambda each: TreeNode(each.move, each.count, each.mean, each.below))
