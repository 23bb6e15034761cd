"""A number of seeds gives independent games."""

from tickscope import independent_seeds

TOSS = """\
BasicGame square_size=10
    SpriteSet
        heads > Immovable
        thumb > SpawnPoint stype=heads prob=0.5
        avatar > MovingAvatar
    LevelMapping
        t > thumb
    InteractionSet
        avatar wall > stepBack
    TerminationSet
        SpriteCounterMore stype=heads limit=1 win=True
        Timeout limit=0 win=False
"""


def wins_at_tossing(lab, seeds):
    lab.write("toss.txt", TOSS)
    lab.write("toss_lvl0.txt", "wwww\nwAtw\nwwww\n")
    store = lab.run(f'games = ["toss.txt"]\nagents = ["random"]\nseeds = {seeds}')
    return sum(row.outcome == "win" for row in store.rows())


def test_a_fair_coin_comes_up_about_half_the_time(lab):
    assert 40 <= wins_at_tossing(lab, 100) <= 60


def test_listed_seeds_keep_their_meaning_in_java(lab):
    assert wins_at_tossing(lab, list(range(1, 21))) == 0


def test_seeds_fit_an_action_file_never_repeat_and_keep_the_earlier_ones():
    seeds = independent_seeds(200_000)  # Enough for the draws to collide.
    assert len(set(seeds)) == 200_000
    assert min(seeds) >= 0
    assert max(seeds) < 2**31
    assert seeds[:3] == independent_seeds(3) == [1, 1446120009, 158731311]
