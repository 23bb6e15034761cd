"""Levels for searches on a grid. In the square one, the avatar's cell reads the same both ways round."""

from tickscope import Game

RULES = """
BasicGame square_size=10
    SpriteSet
        wall > Immovable
        goal > Door
        avatar > MovingAvatar
    InteractionSet
        avatar wall > stepBack
        goal avatar > killSprite
    TerminationSet
        SpriteCounter stype=goal win=True
    LevelMapping
        G > goal
"""

WIDE = """\
wwwwwwwwwwwwwww
w     w       w
w   A w www   w
w     w   w   w
w  wwww   w G w
w         w   w
w  w  www www w
w  w          w
wwwwwwwwwwwwwww"""

SQUARE = """\
wwwwwwwwwww
w    w    w
w A  w    w
w    w ww w
w      w  w
w wwww w  w
w    w wwww
w    w    w
w  wwwww  w
w     wG  w
wwwwwwwwwww"""

MAZES = {"wide": Game.from_text(RULES, WIDE), "square": Game.from_text(RULES, SQUARE)}
