"""A small game with something for each part of the champion, and ways to drive the parts alone."""

from textwrap import dedent

from tickscope import Action, Game
from tickscope.agents.champion.game_knowledge import GameKnowledge
from tickscope.agents.champion.survey import Survey
from tickscope.engine import SimulationContext

RULES = """
BasicGame square_size=20
    SpriteSet
        floor > Immovable hidden=True
        ghost > Missile orientation=RIGHT hidden=True
        wall > Immovable
        pit > Immovable
        coin > Immovable
        thorn > Immovable
        bush > Immovable
        lock > Immovable
        key > Resource
        puddle > Flicker limit=20
        goal > Door
        hatch > Portal stype=landing
        landing > Immovable
        box > Passive
        rock > Missile orientation=DOWN speed=0.5
        car > Missile orientation=LEFT speed=0.5
        bat > RandomNPC
        goat > Fleeing stype=avatar
        nest > SpawnPoint stype=ghost
        sword > Flicker limit=4 singleton=True
        avatar > {avatar}
    InteractionSet
        avatar wall bush > stepBack
        lock avatar > killIfOtherHasMore resource=key limit=1
        avatar lock > stepBack
        bat wall > stepBack
        goat wall > stepBack
        goat avatar > killSprite
        rock wall > stepBack
        car wall > reverseDirection
        box avatar > bounceForward
        box wall box goal > undoAll
        box pit > killBoth
        avatar pit bat car > killSprite
        avatar thorn > subtractHealthPoints
        key avatar > collectResource
        coin avatar > killSprite scoreChange=1
        bush sword > killSprite scoreChange=-1
        goal avatar > killSprite
        avatar hatch > teleportToExit
    TerminationSet
        SpriteCounter stype=avatar win=False
        {ending}
    LevelMapping
        . > floor
        A > floor avatar
        w > floor wall
        x > floor pit
        c > floor coin
        t > floor thorn
        u > floor bush
        L > floor lock
        k > floor key
        p > floor puddle
        G > floor goal
        H > floor hatch
        l > floor landing
        X > floor landing pit
        o > floor box
        r > floor rock
        < > floor car
        b > floor bat
        g > floor goat
        n > floor nest
        ? > floor ghost
"""
SWORDSMAN = "ShootAvatar stype=sword"

# Three pits to fill, and a box pushed to a side wall is lost.
WAREHOUSE = """
    wwwwwwwwwwwww
    w......wwwwww
    w.o.o..wwwwww
    w..A....xxxGw
    w...o..wwwwww
    w......wwwwww
    wwwwwwwwwwwww
"""
# Once the car has started, a step to the left is the last mistake.
DEAD_END = """
    wwwwwww
    www.www
    wc.A<.w
    wwwwwww
"""
BATS = """
    wwwwwwwwwwwww
    wA..c....b.kw
    w..w..b..w..w
    w.c...w...www
    w..b....c.LGw
    wwwwwwwwwwwww
"""


def game(drawing, avatar="MovingAvatar", timeout=None):
    endings = ["SpriteCounter stype=goal win=True"] * ("G" in drawing)
    endings += [f"Timeout limit={timeout} win=False"] * bool(timeout)
    rules = RULES.format(avatar=avatar, ending="\n        ".join(endings))
    return Game.from_text(rules, dedent(drawing).strip())


def start(drawing, seed=1, **options):
    return game(drawing, **options).start(0, seed)


def seen(drawing, seed=1, **options):
    """The first state, as an agent is given it."""
    context = SimulationContext()
    context.begin(seed)
    return start(drawing, seed, **options).for_agent(context)


def surveyed(state):
    survey = Survey(state)
    survey.run(2001)
    return survey


def knowledge_of(state):
    knowledge = GameKnowledge(state)
    knowledge.learn(surveyed(state))
    return knowledge


def after(state, actions):
    """With the same luck."""
    future = state.clone()
    future.follow([Action(action) for action in actions])
    return future


def names(state, itypes):
    return {sprite.type for sprite in state.sprites() if sprite.itype in itypes}
