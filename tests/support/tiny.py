"""Tiny games, and agents' files, whose every consequence is known."""

import textwrap

# Walking right takes the coin at tick 1 and wins at tick 4. Down from the start is a pit.
RULES = """\
BasicGame square_size=10
    SpriteSet
        floor > Immovable hidden=True
        pit > Immovable
        coin > Immovable
        goal > Door
        avatar > MovingAvatar
    LevelMapping
        . > floor
        A > floor avatar
        x > floor pit
        c > floor coin
        g > floor goal
    InteractionSet
        avatar wall > stepBack
        avatar pit > killSprite scoreChange=-1
        coin avatar > killSprite scoreChange=2
        goal avatar > killSprite
    TerminationSet
        SpriteCounter stype=avatar win=False
        SpriteCounter stype=goal win=True
        Timeout limit=29 win=False
"""
LEVEL = """\
wwwwwwww
wA.c..gw
wx.....w
wwwwwwww
"""
CORRIDOR = {"name": "corridor", "rules": RULES, "level": LEVEL}

# Player 0 is red, on the left. Whoever takes the flag wins, and a coin pays whoever takes it.
DUEL_RULES = """\
BasicGame no_players=2 square_size=10
    SpriteSet
        floor > Immovable hidden=True
        pit > Immovable
        coin > Immovable
        flag > Immovable
            redFlag >
            blueFlag >
        avatar > MovingAvatar
            red >
            blue >
    LevelMapping
        . > floor
        A > floor red
        B > floor blue
        x > floor pit
        c > floor coin
        f > floor redFlag blueFlag
    InteractionSet
        avatar wall > stepBack
        avatar pit > killSprite
        coin red > killSprite scoreChange=2,0
        coin blue > killSprite scoreChange=0,2
        redFlag red > killSprite
        blueFlag blue > killSprite
    TerminationSet
        SpriteCounter stype=flag win=True,True
        SpriteCounter stype=redFlag win=True,False
        SpriteCounter stype=blueFlag win=False,True
        SpriteCounter stype=red win=False,True
        SpriteCounter stype=blue win=True,False
        Timeout limit=29 win=False,False
"""
DUEL_LEVEL = """\
wwwwwwwwwww
wA.c.f.c.Bw
wx.......xw
wwwwwwwwwww
"""
DUEL = {"name": "duel", "rules": DUEL_RULES, "level": DUEL_LEVEL}
# Only player 0 sees the coins, and only player 1 the pits.
SECRETS_RULES = DUEL_RULES.replace(
    "coin > Immovable", "coin > Immovable hidden=False,True"
).replace("pit > Immovable", "pit > Immovable invisible=True,False")

NIL, UP, LEFT, DOWN, RIGHT, USE = range(6)

TOGETHER_RULES = DUEL_RULES.partition("    TerminationSet")[0] + (
    "    TerminationSet\n"
    "        SpriteCounter stype=flag limit=1 win=True,True\n"
    "        Timeout limit=9 win=False,False\n"
)


def write_game(folder, name="corridor", rules=RULES, level=LEVEL):
    (folder / f"{name}_lvl0.txt").write_text(level, encoding="utf-8")
    path = folder / f"{name}.txt"
    path.write_text(rules, encoding="utf-8")
    return path


def agent_source(act, *, head="", more=""):
    """A file with one agent, `Mine`, whose `act` has this body."""
    body = textwrap.indent(textwrap.dedent(act).strip(), " " * 8)
    methods = textwrap.indent(textwrap.dedent(more).strip(), " " * 4)
    return (
        "from tickscope import Action, Agent, views\n"
        f"{textwrap.dedent(head).strip()}\n"
        "class Mine(Agent):\n"
        f"    def act(self, state, budget):\n{body}\n{methods}\n"
    )


def write_agent(folder, act, name="mine.py", **parts):
    path = folder / name
    path.write_text(agent_source(act, **parts), encoding="utf-8")
    return path
