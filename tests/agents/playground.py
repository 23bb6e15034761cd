"""A small game to draw levels for, and an agent seated at it."""

from textwrap import dedent

from support.shared import SHARED
from tickscope import Game
from tickscope.agents import Limit
from tickscope.agents.budget import BudgetUsage
from tickscope.agents.views import ActionValues
from tickscope.arena.evidence.choice import views_of
from tickscope.arena.loading import load
from tickscope.arena.specs import AgentSpec
from tickscope.engine import SimulationContext

RULES = """
BasicGame square_size=10
    SpriteSet
        floor > Immovable
        wall > Immovable
        pit > Immovable
        coin > Immovable
        goal > Door
        hatch > Portal stype=landing
        landing > Immovable
        bat > RandomNPC
        statue > RandomNPC cooldown=10000
        shot > Missile orientation=UP speed=0.1 singleton=True
        avatar > {avatar}
    InteractionSet
        avatar wall > stepBack
        bat wall > stepBack
        avatar pit bat > killSprite
        coin avatar > killSprite scoreChange=1
        goal avatar > killSprite
        avatar hatch > teleportToExit
    TerminationSet
        SpriteCounter stype=avatar win=False
        {winning}
    LevelMapping
        . > floor
        A > floor avatar
        w > floor wall
        x > floor pit
        c > floor coin
        G > floor goal
        h > floor hatch
        l > floor landing
        b > floor bat
        s > floor statue
"""

OPEN_ROOM = "\n".join(["." * 31] * 15 + ["." * 15 + "A" + "." * 15] + ["." * 31] * 15)


def level(drawing, avatar="MovingAvatar", seed=1):
    """The first state of a level. Reaching G wins; x and b kill; c scores; h leads to l."""
    winning = "SpriteCounter stype=goal win=True" if "G" in drawing else ""
    rules = RULES.format(avatar=avatar, winning=winning)
    return Game.from_text(rules, dedent(drawing).strip()).start(0, seed)


def shared_games():
    listing = SHARED / "gvgai/examples/all_games_sp.csv"
    lines = listing.read_text(encoding="utf-8").split()
    return [SHARED / "gvgai" / line.partition(",")[2] for line in lines]


def itype_of(state, name):
    return next(sprite.itype for sprite in state.sprites() if sprite.type == name)


def budget_of(limit):
    """For driving a part of an agent by hand. It sees no calls, so count in iterations."""
    return BudgetUsage(Limit.parse(limit), SimulationContext()).budget


class Seat:
    """An agent that has prepared for a game, and plays it one tick at a time."""

    def __init__(self, spec, state, budget="500calls", seed=1, watcher=None):
        parsed = AgentSpec.parse(spec)
        self.driver = load(parsed).new_driver(dict(parsed.parameters), seed)
        self.state = state
        self.limit = Limit.parse(budget)
        self.watcher = watcher(self) if watcher else None
        self.preparation = self.decide(preparing=True)

    @property
    def agent(self):
        return self.driver.agent

    def decide(self, **options):
        return self.driver.decide(self.state, self.limit, watcher=self.watcher, **options)

    def step(self):
        decision = self.decide()
        self.state.advance(decision.action)
        return decision

    def play(self, ticks):
        decisions = []
        while len(decisions) < ticks and not self.state.outcome:
            decisions.append(self.step())
        return decisions

    def view(self, kind, title=None):
        with self.driver.looking():
            views = [view for view in views_of(self.agent) if isinstance(view, kind)]
        return next(view for view in views if title is None or view.title == title)

    @property
    def reason(self):
        return self.view(ActionValues).reason
