"""A game for two, through the real server."""

from urllib.request import urlopen

import pytest

from support.exports import embedded
from support.server import Client, ask, server_in_thread
from support.tiny import (
    CORRIDOR,
    DOWN,
    DUEL,
    DUEL_LEVEL,
    DUEL_RULES,
    LEFT,
    NIL,
    RIGHT,
    SECRETS_RULES,
    UP,
    write_agent,
)
from tickscope import Game, play

SEARCHER = {"agent": "mcts", "budget": "100calls"}
WALKER = {"agent": "mine.py:Mine"}
PERSON = {"agent": "person"}
WALK = """
self.count = state.tick
if state.tick == 3 and state.seat == 1:
    raise ValueError("tripped")
return Action.LEFT if state.seat else Action.UP
"""


@pytest.fixture(scope="module")
def agent(tmp_path_factory):
    return write_agent(tmp_path_factory.mktemp("agents"), WALK)


@pytest.fixture(scope="module")
def url(agent):
    with server_in_thread(agents=[agent]) as (address, _):
        yield address


@pytest.fixture
def client(url):
    with Client(url) as connected:
        yield connected


def start(client, controller, other, tick=0, game=DUEL, **fields):
    client.send("open", game=game, controller=controller, others=[other], tick=tick, **fields)
    client.next("run")
    return client.settled(tick)


def do(client, kind, **fields):
    """The frame at which the run rests after a command."""
    handled = client.frame["commands_handled"]
    client.send(kind, **fields)
    return client.until(
        lambda frame: (
            frame["commands_handled"] > handled
            and not (frame["thinking"] or frame["playing"] or frame["target_tick"] is not None)
        )
    )


def actions(frame):
    return [seat["action"] for seat in frame["seats"]]


def test_it_plays_as_the_command_does_and_shows_either_seat(client):
    searching = SEARCHER | {"parameters": {"opponent": "still"}}
    frame = start(client, searching, SEARCHER, tick=2, seat=1)
    game = Game.from_text(DUEL_RULES, DUEL_LEVEL)
    played = play(game, "mcts:opponent=still", opponent="mcts", seat=1, budget="100calls")
    assert actions(frame) == list(played.branch.moves[2].actions)
    assert frame["board"]["avatar"] == frame["board"]["players"][1]["avatar"]
    assert all(seat["plan"] for seat in frame["seats"])
    assert frame["branches"][0]["title"] == "MCTS v MCTS (opponent=still)"
    assert [seat["expected"]["is_prediction"] for seat in frame["seats"]] == [False, True]

    other = do(client, "seat", seat=0)
    assert other["decision"]["id"] != frame["decision"]["id"]
    assert [entry["action"] for entry in client.timeline] == [
        joint.actions[0] for joint in played.branch.moves[:3]
    ]
    client.send("seat", seat=2)
    assert "no seat 2" in client.next("refusal")["message"]


def test_a_swap_and_a_rival_keep_the_other_seats_decision(client):
    start(client, SEARCHER, SEARCHER, tick=3)
    kept = client.seek(1)["decision"]["id"]
    frame = do(client, "swap", seat=1, controller={"agent": "random"})
    assert (frame["branch"], frame["decision"]["id"]) == (1, kept)
    assert frame["seats"][1]["controller"]["agent"] == "random"
    do(client, "seat", seat=1)
    frame = do(client, "compare", rival=SEARCHER)
    assert frame["rival"]["seats"][0] == frame["seats"][0]
    frame = do(client, "restart")
    assert [each["agent"] for each in frame["first_controllers"]] == ["mcts", "random"]


def test_forced_moves_let_the_other_decide_and_a_failure_names_its_seat(client):
    start(client, SEARCHER, WALKER)
    frame = do(client, "force", actions=[UP, UP, LEFT])
    assert [entry["action"] for entry in client.timeline] == [UP, UP, LEFT]
    assert (frame["tick"], frame["failure"]["seat"]) == (3, 1)
    frame = do(client, "force", actions=[NIL], seat=1)
    assert (frame["tick"], frame["failure"]) == (4, None)
    do(client, "seat", seat=1)
    assert [entry["action"] for entry in client.timeline[:4]] == [LEFT, LEFT, LEFT, NIL]


@pytest.mark.parametrize(
    ("condition", "reason"),
    [
        ({"kind": "score"}, "The score changed by +2."),
        (
            {"kind": "variable", "variable": "self.count", "test": ">", "number": 1},
            "self.count is 2, so > 1.",
        ),
    ],
)
def test_a_breakpoint_is_of_its_own_seat_whichever_is_in_view(client, condition, reason):
    start(client, {"agent": "random"}, WALKER)
    do(client, "force", actions=[UP, UP])
    client.seek(0)
    do(client, "breaks", conditions=[condition | {"seat": 1}])
    frame = do(client, "play", hurry=True)
    assert (frame["tick"], frame["stopped_by"]) == (2, f"Player 1: {reason}")


def test_a_person_is_not_told_the_agents_move_before_making_theirs(client):
    frame = start(client, SEARCHER, PERSON)
    assert (frame["person"], frame["decision"], actions(frame)) == (1, None, [None, None])
    for action in (UP, RIGHT):
        client.send("press", action=action)
    frame = client.settled(2)
    assert (frame["lags"], len(client.timeline), actions(frame)[1]) == (True, 2, RIGHT)
    assert client.seek(1)["decision"]["id"] == frame["decision"]["id"]

    client.seek(2)
    frame = do(client, "play", hurry=True)
    assert frame["board"]["outcome"]
    do(client, "seat", seat=1)
    assert {entry["action"] for entry in client.timeline[2:]} == {NIL}
    client.send("swap", seat=0, controller=PERSON)
    assert "must keep its agent" in client.next("refusal")["message"]


def test_a_person_is_sent_no_secret_until_the_game_ends(client):
    def names(itypes):
        return {client.run["scene"]["types"][itype]["name"] for itype in itypes}

    def shown(frame):
        fired = [rule["first"] for rule in frame["arrival"]["fired"]]
        return names(fired + [sprite[1] for sprite in frame["board"]["sprites"]])

    start(client, {"agent": "do-nothing"}, PERSON, game=DUEL | {"rules": SECRETS_RULES})
    for action in (LEFT, LEFT, NIL):
        frame = do(client, "press", action=action)
        assert (names(frame["withheld"]), "coin" in shown(frame)) == ({"coin"}, False)
    assert frame["board"]["players"][1]["score"] == 2
    assert "coin" not in shown(client.seek(2))
    client.seek(3)
    assert do(client, "play", hurry=True)["withheld"] == []
    assert "coin" in names(rule["first"] for rule in client.seek(2)["arrival"]["fired"])


def test_a_way_out_waits_while_the_other_seat_is_in_view(client):
    start(client, {"agent": "do-nothing"}, {"agent": "do-nothing"})
    assert do(client, "force", actions=[DOWN])["board"]["outcome"] == "loss"
    client.send("inquire", into="rescue")
    found = client.until(lambda frame: frame["inquiry"] and frame["inquiry"]["rescue"])["inquiry"]
    assert do(client, "seat", seat=1)["inquiry"] is None
    assert do(client, "seat", seat=0)["inquiry"] == found


@pytest.mark.parametrize("seat", [0, 1])
def test_a_game_with_a_person_is_kept_and_goes_on(client, seat):
    start(client, {"agent": "do-nothing"}, PERSON, seat=seat)
    do(client, "press", action=UP)
    kept = client.run["id"]
    start(client, SEARCHER, SEARCHER)  # The first run leaves the server's memory.
    client.send("attach", run=kept)
    client.next("run")
    assert (client.settled(1)["person"], client.frame["board"]["seat"]) == (1 - seat, seat)
    assert do(client, "press", action=UP)["tick"] == 2


def test_a_move_forced_in_an_action_file_waits_for_the_other_seats(client, url):
    start(client, SEARCHER, SEARCHER, tick=1)
    with urlopen(f"{url}/api/runs/{client.run['id']}/actions") as response:
        address = f"{url}/api/runs?name=saved.txt&shown={client.run['id']}"
        _, attach = ask(address, "POST", response.read())
    client.send("attach", run=attach["run"], tick=2)
    client.next("run")
    end = client.settled(2)["tick"]
    frame = do(client, "force", actions=[UP])
    assert (frame["tick"], frame["person"]) == (end, None)
    assert "waits for that of player 1" in frame["remarks"][-1]
    assert do(client, "force", actions=[UP], seat=1)["tick"] == end + 1


def test_a_game_for_one_goes_to_the_agent_and_not_to_the_person(client):
    frame = start(client, PERSON, SEARCHER, game=CORRIDOR, seat=1)
    assert [seat["controller"]["agent"] for seat in frame["seats"]] == ["mcts"]


def test_saved_games_hold_both_seats(client, url):
    start(client, SEARCHER, SEARCHER, seat=1)
    frame = do(client, "force", actions=[UP, DOWN])
    assert [player["outcome"] for player in frame["board"]["players"]] == ["win", "loss"]
    address = f"{url}/api/runs/{client.run['id']}"
    with urlopen(f"{address}/recording") as response:
        _, attach = ask(f"{url}/api/runs?name=duel.json", "POST", response.read())
    client.send("attach", run=attach["run"])
    client.next("run")
    client.until(lambda frame: all(seat["plan"] for seat in frame["seats"]))

    with urlopen(f"{url}/api/runs/{attach['run']}/page") as response:
        page = embedded(response.read().decode())
    views = [page, *page["other_seats"]]
    frames = [view["ticks"][0]["frame"] for view in views]
    assert [frame["board"]["seat"] for frame in frames] == [1, 0]
    assert all(frame["evidence"]["views"] for frame in frames)
    assert all(seat["plan"] for frame in frames for seat in frame["seats"])


def test_a_review_is_of_the_seat_in_view(client):
    start(client, SEARCHER, SEARCHER, seat=1)
    do(client, "force", actions=[DOWN])
    client.send("review")
    client.until(lambda frame: frame.get("review") and not frame["review"]["is_under_way"])
    assert "review" not in do(client, "seat", seat=0)
    assert do(client, "seat", seat=1)["review"]["content"]["ticks"] == 1


@pytest.mark.long
def test_an_edit_decides_again_for_every_seat_that_the_agent_plays(client, agent):
    assert actions(start(client, WALKER, WALKER, tick=1)) == [UP, LEFT]
    try:
        write_agent(agent.parent, "return Action.RIGHT")
        frame = client.until(lambda frame: actions(frame) == [RIGHT, RIGHT])
        assert (frame["tick"], frame["superseded"]["action"]) == (1, UP)
    finally:
        write_agent(agent.parent, WALK)
        client.until(lambda frame: actions(frame) == [UP, LEFT])
