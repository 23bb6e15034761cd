"""Games to export, and reading back what an exported page holds."""

import gzip
import html
import json
import re
from base64 import b64decode

from IPython.core.formatters import DisplayFormatter

from tickscope import Game

MARKUP = "</script><img src=x onerror=alert(1)><!--"

# It cannot be lost, and lasts as long as its timeout says.
MEADOW = """# Goal: {goal}
BasicGame
    SpriteSet
        secret > Immovable hidden=True
        bee > RandomNPC
        avatar > MovingAvatar
    InteractionSet
        avatar EOS > stepBack
        bee EOS > stepBack
    TerminationSet
        Timeout limit={ticks} win=True
    LevelMapping
        b > bee
        s > secret
"""
MEADOW_LEVEL = "b    \n  A  \n    s"

CHATTY_AGENT = f"""
from pathlib import Path
from tickscope import Agent, views

Path(__file__).with_suffix(".ran").touch()

class Chatty(Agent):
    def act(self, state, budget):
        return state.actions[0]

    def explain(self):
        yield views.ActionValues({{1: 0.25}}, reason={MARKUP!r})
        yield views.Table("Notes", [{MARKUP!r}], [[{MARKUP!r}]])
"""


def meadow(ticks=4, goal="Wait."):
    return Game.from_text(MEADOW.format(ticks=ticks, goal=goal), MEADOW_LEVEL, name="meadow")


def embedded(page):
    packed = re.search('id="data">([^<]*)<', page)[1]
    return json.loads(gzip.decompress(b64decode(packed)))


def shown_in_notebook(thing):
    """What IPython sends to a notebook."""
    formats, _ = DisplayFormatter().format(thing)
    return formats["text/html"]


def page_in(frame):
    return html.unescape(re.search('srcdoc="([^"]*)"', frame)[1])
