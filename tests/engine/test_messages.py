"""What the reader of games and levels says, and where."""

import pytest

from tickscope.engine import Game, GameError, Source, limits

GAME = """\
BasicGame
    SpriteSet
        gem > Resource limit=3
        monster > Chaser stype=avatar
        avatar > MovingAvatar
    LevelMapping
        g > gem
        m > monster
    InteractionSet
        avatar wall > stepBack
        gem avatar > collectResource
    TerminationSet
        SpriteCounter stype=gem win=True
"""
LEVEL = "wwww\nwAgw\nwm w\n"
RULE = "avatar wall > stepBack"
MONSTER = "monster > Chaser stype=avatar"
NEXT = "\n        "


def diagnostics(rules=GAME, level=LEVEL):
    try:
        game = Game.from_text(rules, level)
        return [*game.warnings, *game.level().warnings]
    except GameError as refusal:
        return list(refusal.diagnostics)


def assert_says(found, severity, file, line, words):
    here = [d.message for d in found if (d.severity, d.file, d.line) == (severity, file, line)]
    assert any(words in message for message in here), found


def edited(old, new):
    assert old in GAME
    return GAME.replace(old, new, 1)


def test_a_clean_game_gets_no_message():
    assert diagnostics() == []


ERRORS = [
    ("BasicGame", "BasicGam", 1, "'BasicGam'. Did you mean 'BasicGame'?"),
    ("BasicGame", "BasicGame no_players=3", 1, "game for 3 players"),
    ("BasicGame", "BasicGame square_size=0", 1, "square_size must be from 1 to"),
    ("BasicGame", "BasicGame no_counters=9", 1, "no_counters must be from 0 to"),
    ("LevelMapping", "levelMapping", 6, "'levelMapping'. Did you mean 'LevelMapping'?"),
    ("    TerminationSet", "TerminationSet", 12, "must be indented further than 'BasicGame'"),
    ("        SpriteCounter", "    SpriteCounter", 13, "is outside any block"),
    ("        gem avatar", "          gem avatar", 11, "is indented under line 10"),
    ("        monster >", "\tmonster >", 4, "depends on the width of a tab"),
    ("Chaser", "Chaserr", 4, "'Chaserr'. Did you mean 'Chaser'?"),
    ("stype=avatar", "stype=avatr", 4, "'avatr'. Did you mean 'avatar'?"),
    ("stype=avatar", "", 4, "Chaser needs stype="),
    ("stype=avatar", "stype = avatar", 4, "no space around '=': 'stype=avatar'"),
    ("stype=avatar", "stype=avatar wMult=65", 4, "wMult and hMult have a limit of 64"),
    (MONSTER, "monster >", 4, "'monster' has no class"),
    (MONSTER, "monster > SpawnPoint stype=monster", 4, "creates its own type"),
    ("monster >", "big monster >", 4, "one word, not 'big monster'"),
    ("monster >", "monster>", 4, "'>' needs a space on each side"),
    ("m > monster", "m > monstr", 8, "'monstr'. Did you mean 'monster'? 'm' on line 3"),
    (RULE, "avatar wall stepBack", 10, "'>' is missing"),
    (RULE, "avatar wall >", 10, "names no effect"),
    (RULE, "avatar wal > stepBack", 10, "'wal'. Did you mean 'wall'?"),
    (RULE, "avatar > stepBack", 10, "must be a type and a partner"),
    (RULE, "EOS TIME > stepBack", 10, "must be a type and a partner"),
    (RULE, "avatar gem TIME > stepBack", 10, "a TIME rule takes one type"),
    (RULE, "avatar TIME > stepBack repeating=True", 10, "needs timer=1 or more"),
    ("stepBack", "stepback", 10, "'stepback'. Did you mean 'stepBack'?"),
    ("stepBack", "transformToAll stype=gem stypeTo=gem", 10, "stypeTo must differ"),
    ("stepBack", "addTimer ftype=addTimer", 10, "cannot delay itself"),
    ("stepBack", "addTimer ftype=kilAll", 10, "Did you mean 'killAll'?"),
    ("stepBack", "killIfOtherHasMore", 10, "needs resource="),
    ("stepBack", "collectResourceIfHeld", 10, "needs heldResource="),
    ("SpriteCounter", "SpriteCount", 13, "Did you mean 'SpriteCounter'?"),
    ("stype=gem", "stype=gems", 13, "'gems'. Did you mean 'gem'?"),
    ("    LevelMapping", "    ParameterSet\n        N > value=1\n    LevelMapping", 7, "values="),
]


@pytest.mark.parametrize(("old", "new", "line", "words"), ERRORS)
def test_error(old, new, line, words):
    assert_says(diagnostics(edited(old, new)), "error", "game.txt", line, words)


WARNINGS = [
    ("Chaser", "PathChaser", 4, "BasicGame obs=wall"),
    ("BasicGame", "BasicGame squaresize=9", 1, "'squaresize'. Did you mean 'square_size'?"),
    ("BasicGame", "BasicGame obs=wal", 1, "'wal'. Did you mean 'wall'?"),
    ("SpriteCounter stype=gem win=True", "", 1, "no termination can end this game"),
    ("limit=3", "limt=3", 3, "'limt'. Did you mean 'limit'?"),
    ("limit=3", "limit=3.0", 3, "'limit=3.0' is ignored: limit takes a whole number"),
    ("limit=3", "speed=0,5", 3, "takes a number such as 0.5"),
    ("limit=3", "singleton=1", 3, "takes True or False"),
    ("limit=3", "color=MAUVE", 3, "takes a colour"),
    ("limit=3", "orientation=up", 3, "takes UP, DOWN, LEFT or RIGHT"),
    ("Resource", "Passive Resource", 3, "'Passive' is ignored"),
    ("limit=3", f"{NEXT}    ruby > Door", 4, "a parent's class overrides its child's"),
    ("limit=3", f"{NEXT}gem > Resource", 4, "replaces its declaration on line 3"),
    ("limit=3", f"{NEXT}ghost > Spook", 4, "'ghost' is never made"),
    ("g > gem", "gg > gem", 7, "only the first character of 'gg'"),
    ("g > gem", f"g > gem{NEXT}x > gme", 8, "'x' maps to the unknown type 'gme'"),
    ("stepBack", "stepBack scoreChage=1", 10, "Did you mean 'scoreChange'?"),
    ("stepBack", "stepBack counter=1", 10, "takes a list with a comma"),
    ("stepBack", "stepBack prob=0.5", 10, "stepBack ignores prob"),
    ("stepBack", "stepBack scoreChangeIfKilled=1", 10, "only subtractHealthPoints"),
    ("stepBack", "stepBack inBatch=True", 10, "keeps stepBack from acting"),
    ("stepBack", "undoAll stepBack", 10, "'undoAll' is ignored"),
    ("stepBack", "undoAll notStype=gme", 10, "'gme'. Did you mean 'gem'?"),
    ("stepBack", "addTimer ftype=killSprite", 10, "does nothing on a timer"),
    (RULE, "avatar EOS > killBoth", 10, "does nothing at EOS"),
    (RULE, "avatar TIME > killBoth", 10, "does nothing in a TIME rule"),
    ("collectResource", f"collectResource{NEXT}avatar wall > halfSpeed", 12, "is hoisted"),
    ("win=True", "wins=True", 13, "'wins'. Did you mean 'win'?"),
    ("    LevelMapping", "    ParameterSet\n        N > values=1:1:3\n    LevelMapping", 7, "is 1"),
]


@pytest.mark.parametrize(("old", "new", "line", "words"), WARNINGS)
def test_warning(old, new, line, words):
    found = diagnostics(edited(old, new))
    assert_says(found, "warning", "game.txt", line, words)
    assert all(each.severity == "warning" for each in found)


@pytest.mark.parametrize(
    ("level", "severity", "line", "words"),
    [
        ("", "error", 1, "the level is empty"),
        ("\nwAw", "error", 1, "the first line is blank"),
        ("www\nwgw", "error", 1, "no avatar. Place one with 'A'"),
        ("www\nwA\0", "error", 2, "not UTF-8"),
        (GAME, "error", 1, "looks like a game, not a level"),
        ("wAw\nwwA", "warning", 2, "more than one avatar. The one on line 1, column 2 plays"),
        ("wAw\nw?w", "warning", 2, "'?' is unmapped"),
        ("wAw\nw", "warning", 2, "ragged row: it is shorter"),
        ("wAw\nwwwg", "warning", 2, "'g' is cut off"),
        ("wAw\nwww\n\n", "warning", 3, "the blank line at the end counts as a row"),
        ("wAw  \nwww", "warning", 1, "the spaces that end this line are ignored"),
    ],
)
def test_level_message(level, severity, line, words):
    assert_says(diagnostics(level=level), severity, "game_lvl0.txt", line, words)


@pytest.mark.parametrize(
    ("text", "words"),
    [("", "the file is empty"), (LEVEL, "a level, not a game"), ('{"ticks": [', "no game")],
)
def test_a_file_that_is_no_game_is_told_apart(text, words):
    assert_says(diagnostics(text), "error", "game.txt", 1, words)


def test_all_faults_are_reported_at_once_and_in_order():
    rules = GAME.replace("Chaser", "Chase").replace("stepBack", "back").replace("=gem", "=jem")
    with pytest.raises(GameError) as refusal:
        Game.from_text(rules)
    places = [line.split(" ")[0] for line in str(refusal.value).splitlines()]
    assert places == ["game.txt:4:", "game.txt:10:", "game.txt:13:"]


def test_a_file_that_cannot_be_read_is_named(tmp_path):
    with pytest.raises(GameError, match=r"gone\.txt: error: cannot be read"):
        Source.read(tmp_path / "gone.txt")


def lines_of(pattern, count):
    return "".join(NEXT + pattern.format(n=n, pad=" " * n) for n in range(count))


TOO_MUCH = {
    limits.MAX_FILE_BYTES: (GAME + "#" * limits.MAX_FILE_BYTES, LEVEL),
    limits.MAX_LINES: (edited(RULE, RULE + lines_of(RULE, limits.MAX_LINES)), LEVEL),
    limits.MAX_NESTING: (edited(MONSTER, MONSTER + lines_of("{pad}t{n} >", 40)), LEVEL),
    limits.MAX_TYPES: (edited(MONSTER, MONSTER + lines_of("t{n} > Door", 500)), LEVEL),
    limits.MAX_LIST_ITEMS: (edited("stepBack", "undoAll notStype=" + "gem," * 101), LEVEL),
    limits.MAX_LEVEL_CELLS: (GAME, ("w" * 300 + "\n") * 300),
    limits.MAX_LEVEL_SPRITES: (edited("> gem", ">" + " gem" * 100), "A" + "g" * 2001),
    60_000: (edited("> gem", ">" + " gem" * 100), "A" + "g" * 601),
}


@pytest.mark.parametrize("limit", TOO_MUCH)
def test_a_file_past_a_limit_is_refused(limit):
    with pytest.raises(GameError, match=f"limit of {limit:,}"):
        Game.from_text(*TOO_MUCH[limit]).start()


def test_too_many_passes_are_refused():
    found = diagnostics(edited("stepBack", "stepBack repeat=2000000000"))
    assert_says(found, "error", "game.txt", 10, f"limit of {limits.MAX_PASSES:,} rules")


def test_a_flood_of_faults_is_cut_short():
    found = diagnostics(edited(RULE, RULE + lines_of("x{n} wall > stepBack", 1000)))
    assert len(found) == limits.MAX_REPORTED + 1


def test_what_only_the_reference_cannot_read_gets_a_warning():
    rules, level = GAME, "Ag"
    head, *rest = rules.splitlines()
    reordered = "\n".join([head, "####", "    TerminationSet", "        Timeout limit=1", *rest])
    warnings = Game.from_text(reordered, level).warnings
    assert [each.line for each in warnings if "Java" in each.message] == [2, 3]
