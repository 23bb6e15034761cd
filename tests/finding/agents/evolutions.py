"""Evolutionary agents, in the ways that students write them."""

import random

import numpy as np
from habits import play, report_population, worth

from tickscope import Action, Agent

SIZE, LENGTH, GENERATIONS = 8, 8, 5


def random_plan(actions):
    return random.choices(actions, k=LENGTH)


def mutated(plan, actions):
    child = list(plan)
    at = random.randrange(LENGTH)
    child[at] = random.choice([action for action in actions if action != plan[at]])
    return child


class Candidate:
    made = 0

    def __init__(self, dna, born=0):
        Candidate.made += 1
        self.serial = Candidate.made
        self.born = born
        self.rate = 0.2
        self.dna = dna
        self.x = 0.0


class Objects(Agent):
    """The old generation is kept beside the new one, and so are the elite."""

    def act(self, state, budget):
        self.now = [self.rated(state, random_plan(state.actions), 0) for _ in range(SIZE)]
        self.now.sort(key=self.rank)
        for generation in range(GENERATIONS):
            self.before = self.now
            elite = self.now[:2]
            young = []
            while len(young) < SIZE - 2:
                dna = mutated(random.choice(elite).dna, state.actions)
                young.append(self.rated(state, dna, generation))
            self.now = sorted(elite + young, key=self.rank)
        report_population([each.dna for each in self.now], [each.x for each in self.now])
        return self.now[0].dna[0]

    def rank(self, candidate):
        return -candidate.x

    def judge(self, state):
        return worth(state)

    def rated(self, state, dna, generation):
        candidate = Candidate(dna, generation)
        candidate.x = play(state, dna, self.judge)
        return candidate


class ScoreOnly(Objects):
    def judge(self, state):
        return float(state.score)


class Costs(Objects):
    def rank(self, candidate):
        return candidate.x

    def judge(self, state):
        return 50 - worth(state)


class Shifting(Objects):
    """It shifts its plans for the next tick before it returns."""

    def act(self, state, budget):
        action = super().act(state, budget)
        self.before = None
        for each in self.now:
            each.dna = [*each.dna[1:], random.choice(state.actions)]
        return action


class Unfinished(Objects):
    """Its time ends in the middle of a generation."""

    def act(self, state, budget):
        self.now = [Candidate(random_plan(state.actions)) for _ in range(SIZE)]
        for each in self.now[:5]:
            each.x = play(state, each.dna)
        fitnesses = [each.x for each in self.now[:5]] + [None] * (SIZE - 5)
        report_population([each.dna for each in self.now], fitnesses)
        return max(self.now[:5], key=lambda each: each.x).dna[0]


class Collapsed(Objects):
    def rated(self, state, dna, generation):
        return super().rated(state, [state.actions[1]] * LENGTH, generation)


class Pairs(Agent):
    """Tuples of a fitness and a plan, in a local that is rebound."""

    def act(self, state, budget):
        plans = [random_plan(state.actions) for _ in range(SIZE)]
        gente = [(play(state, plan), plan) for plan in plans]
        for _ in range(GENERATIONS):
            padres = sorted(gente, reverse=True)[: SIZE // 2]
            hijos = [mutated(plan, state.actions) for _, plan in padres]
            gente = padres + [(play(state, plan), plan) for plan in hijos]
        report_population([plan for _, plan in gente], [nota for nota, _ in gente])
        return max(gente)[1][0]


class Parallel(Agent):
    """Indexes into its own moves, and a list of fitnesses beside them. One evaluation a turn."""

    def act(self, state, budget):
        moves = [Action.RIGHT, Action.NIL, Action.UP, Action.LEFT, Action.DOWN]
        rows = [random_plan(range(5)) for _ in range(SIZE)]
        marks = [play(state, [moves[i] for i in row]) for row in rows]
        ages = [0] * SIZE
        for turn in range(30):
            worst, best = marks.index(min(marks)), marks.index(max(marks))
            rows[worst], ages[worst] = mutated(rows[best], range(5)), turn
            marks[worst] = play(state, [moves[i] for i in rows[worst]])
        report_population([[moves[i] for i in row] for row in rows], marks)
        return moves[rows[marks.index(max(marks))][0]]


class Matrix(Agent):
    def act(self, state, budget):
        rng, actions = np.random.default_rng(state.tick), state.actions
        grid = rng.integers(len(actions), size=(SIZE, LENGTH))
        y = np.array([play(state, [actions[i] for i in row]) for row in grid])
        for _ in range(GENERATIONS):
            order = np.argsort(-y)
            grid = grid[order[rng.integers(3, size=SIZE)]]
            grid = np.where(
                rng.random(grid.shape) < 0.2, rng.integers(len(actions), size=grid.shape), grid
            )
            y = np.array([play(state, [actions[i] for i in row]) for row in grid])
        report_population([[actions[i] for i in row] for row in grid], y.tolist())
        return actions[grid[np.argmax(y), 0]]


class Cached(Agent):
    def act(self, state, budget):
        memo = {}

        def rate(plan):
            if plan not in memo:
                memo[plan] = play(state, plan)
            return memo[plan]

        group = [tuple(random_plan(state.actions)) for _ in range(SIZE)]
        for _ in range(GENERATIONS):
            group += [tuple(mutated(plan, state.actions)) for plan in group]
            group = sorted(group, key=rate, reverse=True)[:SIZE]
        report_population(group, map(rate, group))
        return group[0][0]


class BredLast(Agent):
    """It ends by breeding, so its list of fitnesses is of a generation that has gone."""

    def act(self, state, budget):
        plans = [random_plan(state.actions) for _ in range(SIZE)]
        for _ in range(GENERATIONS):
            scores = [play(state, plan) for plan in plans]
            best = plans[scores.index(max(scores))]
            plans = [best] + [mutated(best, state.actions) for _ in range(SIZE - 1)]
        report_population(plans, [None] * SIZE)
        return best[0]


class PerAction(Agent):
    def act(self, state, budget):
        actions = state.actions
        self.plans = [[random_plan(actions) for _ in range(3)] for _ in actions]
        self.scores = [[0.0] * 3 for _ in actions]
        for _ in range(GENERATIONS):
            for first, plans, scores in zip(actions, self.plans, self.scores, strict=True):
                plans[scores.index(min(scores))] = mutated(plans[0], actions)
                scores[:] = [play(state, [first, *plan]) for plan in plans]
        wholes = [
            [a, *plan] for a, plans in zip(actions, self.plans, strict=True) for plan in plans
        ]
        report_population(wholes, [score for scores in self.scores for score in scores])
        del wholes
        return actions[max(range(len(actions)), key=lambda i: max(self.scores[i]))]


class Climber(Agent):
    def act(self, state, budget):
        heat = 0.7
        a = random_plan(state.actions)
        fa = play(state, a)
        for _ in range(30):
            b = mutated(a, state.actions)
            fb = play(state, b)
            heat *= 0.9
            if fb > fa:
                a, fa = b, fb
        report_population([a], [fa])
        return a[0]


class Flat(Agent):
    """Random plans, none of which is dropped or bred from."""

    def act(self, state, budget):
        self.log = []
        for _ in range(30):
            plan = random_plan(state.actions)
            self.log.append((plan, play(state, plan)))
        report_population(*zip(*self.log, strict=True))
        return max(self.log, key=lambda pair: pair[1])[0][0]


class Scored:
    def __init__(self, state, moves):
        self.moves = moves
        self.score, self.merit = play(state, moves, lambda end: (float(end.score), worth(end)))
        self.merit += 0.003


class TwoFigures(Agent):
    """It keeps the game's score beside the figure that it sorts by."""

    def act(self, state, budget):
        kept = [Scored(state, random_plan(state.actions)) for _ in range(SIZE)]
        for _ in range(GENERATIONS):
            young = [Scored(state, mutated(each.moves, state.actions)) for each in kept]
            kept = sorted(kept + young, key=lambda each: -each.merit)[:SIZE]
        report_population([each.moves for each in kept], [each.merit for each in kept])
        return kept[0].moves[0]


class Truncating(Agent):
    """Costs. Its best and its worst begin alike, so only those that were dropped tell which is which."""

    def act(self, state, budget):
        def made(plan):
            plan[0] = state.actions[0]
            return {"plan": plan, "x": 50 - play(state, plan)}

        kept = [made(random_plan(state.actions)) for _ in range(4)]
        for _ in range(2):
            young = [made(random_plan(state.actions)) for _ in range(SIZE)]
            kept = sorted(kept + young, key=lambda each: each["x"])[:4]
        self.kept = kept
        report_population([each["plan"] for each in kept], [each["x"] for each in kept])
        return kept[0]["plan"][0]


class Letters(Agent):
    """Its plans are texts, with their fitnesses in a list beside them."""

    def act(self, state, budget):
        texts = [self.written(random_plan(self.alphabet(state))) for _ in range(SIZE)]
        marks = [play(state, self.read(text, state)) for text in texts]
        for _ in range(GENERATIONS):
            best = texts[marks.index(max(marks))]
            texts = [best, *(self.written(mutated(best, self.alphabet(state))) for _ in texts[1:])]
            marks = [play(state, self.read(text, state)) for text in texts]
        report_population([self.read(text, state) for text in texts], marks)
        return self.read(texts[marks.index(max(marks))], state)[0]

    def alphabet(self, state):
        return "lrn"

    def written(self, genes):
        return "".join(genes)

    def read(self, text, state):
        return [{"l": Action.LEFT, "r": Action.RIGHT, "n": Action.NIL}[each] for each in text]


class Digits(Letters):
    def alphabet(self, state):
        return "012"

    def read(self, text, state):
        return [state.actions[int(each)] for each in text]


class Reals(Letters):
    def alphabet(self, state):
        return [random.random() for _ in range(20)]

    def written(self, genes):
        return genes

    def read(self, text, state):
        return [state.actions[int(each * len(state.actions))] for each in text]


class Wrapped(Reals):
    def alphabet(self, state):
        return [random.uniform(-9, 9) for _ in range(20)]

    def read(self, text, state):
        return [state.actions[round(each) % len(state.actions)] for each in text]


class PlusInPreparation(Agent):
    """Few survivors of many offspring, by a whole cost that soon is the same for them all."""

    def prepare(self, state, budget):
        def made(plan):
            return play(state, plan, lambda end: 40 - end.avatar.cell[0]), plan

        kept = [made(random_plan(state.actions)) for _ in range(4)]
        for _ in range(20):
            young = [made(mutated(random.choice(kept)[1], state.actions)) for _ in range(SIZE)]
            kept = sorted(young + kept, key=lambda each: each[0])[:4]
        report_population([plan for _, plan in kept], [cost for cost, _ in kept])

    def act(self, state, budget):
        return Action.NIL


class Listed(list):
    x = None


class Famous(Agent):
    """The best of each generation is kept too, until those are more than the population."""

    def act(self, state, budget):
        self.best = []
        self.now = [Listed(random_plan(state.actions)) for _ in range(SIZE)]
        for _ in range(SIZE + 3):
            self.now = [Listed(mutated(each, state.actions)) for each in self.now]
            for each in self.now:
                each.x = play(state, each)
            self.best.append(max(self.now, key=lambda each: each.x))
        report_population(self.now, [each.x for each in self.now])
        return max(self.best, key=lambda each: each.x)[0]


class Gene:
    def __init__(self, move):
        self.move = move


class Boxed(Agent):
    """Each gene is an object."""

    def act(self, state, budget):
        genes = [Gene(action) for action in state.actions]
        now = [Candidate(random_plan(genes)) for _ in range(SIZE)]
        for _ in range(GENERATIONS):
            now = [Candidate(mutated(random.choice(now[:3]).dna, genes)) for _ in now]
            for each in now:
                each.x = play(state, [gene.move for gene in each.dna])
            now.sort(key=lambda each: -each.x)
        plans = [[gene.move for gene in each.dna] for each in now]
        report_population(plans, [each.x for each in now])
        return plans[0][0]
