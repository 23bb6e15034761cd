from support.exports import embedded, meadow, page_in, shown_in_notebook
from support.tiny import DUEL_LEVEL, DUEL_RULES
from tickscope import Action, Agent, Game, play


def types_on_board(state):
    shown = embedded(page_in(shown_in_notebook(state)))
    types = shown["scene"]["types"]
    return {types[itype]["name"] for _, itype, *_ in shown["board"]["sprites"]}


def test_a_state_shows_its_whole_board():
    assert types_on_board(meadow().start()) == {"avatar", "bee", "secret"}


def test_an_agents_state_shows_no_hidden_sprite():
    seen = []

    class Curious(Agent):
        def act(self, state, budget):
            seen.extend([types_on_board(state), types_on_board(state.copy())])
            return state.actions[0]

    recording = play(meadow(ticks=1), Curious())
    assert seen
    assert all(types == {"avatar", "bee"} for types in seen)
    assert recording.decisions[0].calls == 0


def test_a_recording_shows_the_player_in_a_sandbox():
    recording = play(meadow(), "mcts", budget="100calls")
    frame = shown_in_notebook(recording)
    assert 'sandbox="allow-scripts allow-downloads"' in frame
    ticks = embedded(page_in(frame))["ticks"]
    assert [tick["frame"]["action"] for tick in ticks] == [*recording.actions, None]
    assert ticks[0]["frame"]["evidence"]["views"][0]["kind"] == "tree"


def test_each_seat_of_a_game_for_two_is_decided_again_by_its_own_agent():
    class Walker(Agent):
        def act(self, state, budget):
            state.copy().advance(Action.RIGHT)
            return Action.RIGHT

    recording = play(Game.from_text(DUEL_RULES, DUEL_LEVEL), "do-nothing", opponent=Walker())
    page = embedded(page_in(shown_in_notebook(recording)))
    frames = [view["ticks"][0]["frame"] for view in (page, *page["other_seats"])]
    assert [frame["detail_remark"] for frame in frames] == ["", ""]
    assert frames[1]["evidence"]["views"][0]["title"] == "Tried"
