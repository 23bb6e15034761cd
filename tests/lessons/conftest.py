import pytest

from tickscope.app.roster import Roster

TINY = '''
title = "Tiny"
summary = "A coin to the right."

[scene]
agent = "mcts"
budget = "40iterations"

[pseudocode]
select = "go down"

[games.corridor]
level = """
wwwww
w.Acw
wwwww
"""
rules = """
BasicGame
    SpriteSet
        wall > Immovable
        floor > Immovable
        coin > Immovable
        avatar > MovingAvatar
    InteractionSet
        avatar wall > stepBack
        coin avatar > killSprite scoreChange=1
    TerminationSet
        SpriteCounter stype=coin win=True
        Timeout limit=5 win=False
    LevelMapping
        . > floor
        c > floor coin
        A > floor avatar
"""

[[steps]]
title = "One"
'''


@pytest.fixture(scope="session")
def roster():
    return Roster([])


@pytest.fixture
def write_lesson(tmp_path):
    """Writes a lesson whose only step has these lines."""

    def write(step='text = "It plays {action}."', name="tiny", change=("", "")):
        path = tmp_path / f"{name}.toml"
        path.write_text(TINY.replace(*change) + step, encoding="utf-8")
        return path

    return write
