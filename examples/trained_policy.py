"""A policy that is trained through Gymnasium, with its action values shown in the debugger.

    pip install '.[gym]'
    tickscope --agent examples/trained_policy.py

Training is seeded, and takes a few seconds before the first tick. To show a policy of your own,
load it in `prepare`, and put its values in `act`.
"""

from collections import defaultdict
from functools import cache
from random import Random

from tickscope import Action, Agent, Budget, State, parameter, views
from tickscope.gym import GameEnv, Observation

GAME, LEVEL = "crypt", 0
DISCOUNT = 0.95
LEARNING_RATE = 0.3
EXPLORATION = 0.1
LONGEST_EPISODE = 200
WIN_REWARD = 20
FIRST_GUESS = 5.0  # Better than most of what it finds, so that it tries everything.

Situation = bytes
QTable = dict[Situation, list[float]]


def situation_in(observation: Observation) -> Situation:
    """Few enough to fit in a table: the avatar's own figures, and what is in its cell and beside it."""
    grid, avatar = observation["grid"], observation["avatar"]
    column, row = round(avatar[0]), round(avatar[1])
    across = grid[:, row : row + 1, max(0, column - 1) : column + 2]
    down = grid[:, max(0, row - 1) : row + 2, column : column + 1]
    return avatar.tobytes() + across.tobytes() + down.tobytes()


@cache
def train(steps: int) -> tuple[GameEnv, QTable]:
    """Tabular Q-learning (Watkins, 1989)."""
    env = GameEnv(GAME, LEVEL, win_reward=WIN_REWARD)
    q: QTable = defaultdict(lambda: [FIRST_GUESS] * len(Action))
    rng = Random(0)
    while steps > 0:
        observation, _ = env.reset(seed=rng.randrange(2**31))
        here, has_ended = situation_in(observation), False
        episode: list[tuple[Situation, Action, float, Situation, bool]] = []
        while not has_ended and len(episode) < LONGEST_EPISODE:
            explores = rng.random() < EXPLORATION
            actions = env.state.actions
            action = rng.choice(actions) if explores else max(actions, key=q[here].__getitem__)
            observation, reward, has_ended, _, _ = env.step(action)
            there = situation_in(observation)
            episode.append((here, action, reward, there, has_ended))
            learn(q, actions, *episode[-1])
            here = there
        for step in reversed(episode):  # Once more, backwards: the end is then felt at the start.
            learn(q, actions, *step)
        steps -= len(episode)
    return env, dict(q)


def learn(
    q: QTable,
    actions: tuple[Action, ...],
    here: Situation,
    action: Action,
    reward: float,
    there: Situation,
    has_ended: bool,
) -> None:
    future = 0 if has_ended else max(q[there][each] for each in actions)
    q[here][action] += LEARNING_RATE * (reward + DISCOUNT * future - q[here][action])


class QLearner(Agent):
    """Plays the action with the highest learnt value. It knows only the level that it was trained on."""

    steps: int = parameter(60_000, low=1, high=200_000, about="How long to train.")

    @property
    def remembers(self) -> bool:
        return False

    def prepare(self, state: State, budget: Budget) -> None:
        train(self.steps)
        self.values: dict[Action, float] = {}

    def act(self, state: State, budget: Budget) -> Action:
        env, q = train(self.steps)
        learnt = q.get(situation_in(env.observe(state)))
        self.values = {action: learnt[action] for action in state.actions} if learnt else {}
        if not self.values:
            return self.rng.choice(state.actions)
        return max(self.values, key=self.values.__getitem__)

    def explain(self) -> views.ActionValues:
        reason = "the highest Q-value" if self.values else "a guess: training never came here"
        return views.ActionValues(self.values, reason, value_name="Q")
