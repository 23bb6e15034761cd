"""A class with forfeits of each kind, in its report, its marks, its pages and the debugger."""

import shlex
from contextlib import chdir

import pytest
from bs4 import BeautifulSoup
from openpyxl import load_workbook

from support.experiments import Lab
from support.tiny import (
    DUEL_LEVEL,
    DUEL_RULES,
    TOGETHER_RULES,
    agent_source,
    write_agent,
    write_game,
)
from tickscope import load_recording
from tickscope.app.library import GameLibrary
from tickscope.app.marking import save_marks
from tickscope.app.report_page import page_context, render_alone
from tickscope.app.roster import Roster
from tickscope.app.runs.opening import run_from_recording
from tickscope.app.runs.reviewing import reviewer_for
from tickscope.app.screen.frames import show_frame
from tickscope.arena.experiments.report.report import Report
from tickscope.arena.experiments.report.tournament import first_seats_share
from tickscope.arena.experiments.rows import MatchRow
from tickscope.arena.failures import AgentError
from tickscope.arena.lateness import lenient
from tickscope.arena.moves import JointMove
from tickscope.arena.played_game import PlayedGame
from tickscope.arena.playing import Entrant, play_into
from tickscope.engine import load_game

IDLES = "return Action.NIL"
FAILS = "if state.seat == {} and state.tick == 1:\n    raise KeyError('door')\n" + IDLES
CONTESTED = ["Wins", "Both win", "Both lose", "Losses", "Forfeits"]
COOPERATIVE = ["Won together", "Cooperative matches", "Cooperative forfeits", "Left out"]


@pytest.fixture(scope="module")
def report(tmp_path_factory):
    lab = Lab(tmp_path_factory.mktemp("forfeits"))
    write_game(lab.folder, "duel", DUEL_RULES, DUEL_LEVEL)
    write_game(lab.folder, "together", TOGETHER_RULES, DUEL_LEVEL)
    sources = [*map(agent_source, (IDLES, FAILS.format(0), FAILS.format(1))), "def broken(:"]
    for name, source in zip(("ana", "ben", "cyd", "dov"), sources, strict=True):
        (lab.folder / "class" / name).mkdir(parents=True)
        lab.write(f"class/{name}/agent.py", source)
    store = lab.run(
        'games = ["duel.txt", "together.txt"]\nagents = ["class/*/agent.py"]\n'
        'budget = "50calls"\ncount_nodes = false\npublic_levels = {duel = [0]}'
    )
    report = Report.of(store)
    save_marks(report)
    return report


def opened(recording, *agents):
    roster = Roster.of(map(str, agents))
    return run_from_recording(recording, GameLibrary([], [], None), roster, recording.ticks), roster


def match(report, first, second, seat=0):
    row = next(
        row
        for row in report.results.rows
        if (row.agent, row.opponent, row.seat) == (first, second, 0)
    )
    return report.store.recording(row.row + seat)


def test_the_report_the_marks_and_the_pages_agree(report):
    folder, tables = report.store.folder, {table.key: table for table in report.tables}
    headings, *lines = load_workbook(folder / "marks.xlsx")["Marks"].values
    marks = {line[0]: dict(zip(headings, line, strict=True)) for line in lines}
    # With ben in seat 0, both he and cyd forfeit.
    assert [marks["cyd"][each] for each in CONTESTED + COOPERATIVE] == [2, 0, 2, 2, 2, 0, 4, 2, 2]
    ratings, crossed, together = (
        {str(line[0]): [str(cell) for cell in line] for line in tables[key].rows}
        for key in ("ratings", "cross-table", "won-together")
    )
    for name, own in marks.items():
        wins, both_win, both_lose, losses, forfeits = (own[each] for each in CONTESTED)
        assert ratings[name][-5:] == [str(own[each]) for each in CONTESTED]
        assert crossed[name][-1] == f"{wins}–{both_win + both_lose}–{losses}"
        assert together[name][-1].startswith(f"0 of {own['Cooperative matches']}")
        failed = sum(row.has_failed for row in report.results.rows if row.agent == name)
        assert forfeits + own["Cooperative forfeits"] == failed

        page = BeautifulSoup((folder / "students" / own["Page"]).read_text("utf-8"), "html.parser")
        shown = {}
        for table in page.select(".own-runs"):
            counts = (int(cell.text) for cell in table.select("td"))
            shown |= zip((each.text for each in table.select("thead th")[1:]), counts, strict=True)
        assert shown == {each: own[each] for each in CONTESTED + COOPERATIVE}
        assert f"Won {wins} of {wins + both_win + both_lose + losses} matches" in page.text
        assert "Both lost Both" not in page.text


@pytest.mark.parametrize("seat", [0, 1])
def test_a_match_names_who_forfeited_from_either_seat_and_in_a_file(report, tmp_path, seat):
    recording = match(report, "ana", "cyd", seat)
    recording.save(tmp_path / "match.json")
    assert "class/" not in (tmp_path / "match.json").read_text()
    for each in (recording, load_recording(tmp_path / "match.json")):
        failure = show_frame(opened(each)[0]).failure
        assert (failure.title, failure.seat, failure.tick) == ("cyd", 1, 1)
        assert failure.message == "It crashed, and so forfeited the game. KeyError: 'door'."


def test_the_review_names_both_who_forfeited(report):
    verdict = reviewer_for(*opened(match(report, "ben", "cyd"))).review().verdict
    assert verdict.startswith("At tick 1 ben, player 0, crashed, and so forfeited the game. KeyE")
    assert "cyd, player 1, crashed" in verdict


def test_a_students_agent_has_a_path_that_works_and_stands_in_for_no_classmate(report):
    with chdir(report.store.experiment.students[0].path.parents[1]):
        run, _ = opened(match(report, "ana", "cyd"))
        page = BeautifulSoup(render_alone("report.html", page_context(report, "x")), "html.parser")
        options = [shlex.split(each.text)[0] for each in page.select("td:first-of-type > code")]
        for name, remark in zip(("ana", "cyd"), run.remarks, strict=True):
            assert f"Add --agent class/{name}/agent.py to" in remark
        assert options[2:] == ["class/cyd/agent.py:Mine", "class/dov/agent.py"]
        run, roster = opened(match(report, "ana", "cyd"), options[2])
    ana, cyd = run.branch.controllers
    assert (roster.agent_of(ana), roster.agent_of(cyd).id) == (None, cyd.agent)
    assert (run.failure_on(run.branch), run.yet_to_decide(run.branch)) == (None, [cyd, ana])
    assert "boxplots" not in page.text


def test_a_crash_of_one_player_is_saved_and_lapses_when_the_game_goes_on(tmp_path):
    game = load_game(write_game(tmp_path))
    played = PlayedGame(game, game.level_source(0), 1)
    entrant = Entrant(str(write_agent(tmp_path, FAILS.format(0))), None)
    with pytest.raises(AgentError):
        play_into(played, [entrant], lenient, explain=False)
    played.save(tmp_path / "run.json")
    recording = load_recording(tmp_path / "run.json")
    assert "crashed" in show_frame(opened(recording)[0]).failure.message
    recording.branch.moves.append(JointMove.of_actions([0]))
    assert show_frame(opened(recording)[0]).failure is None


def test_an_even_share_has_an_even_interval_though_some_seatings_were_forfeited():
    def row(agent, opponent, level, result):
        place = {"game": "duel", "level": level, "seed": 1, "status": "finished"}
        return MatchRow.model_construct(agent=agent, opponent=opponent, result=result, **place)

    rows = [row("a", "b", 0, "win"), row("b", "a", 0, "both lose"), row("c", "b", 0, "loss")]
    rows += [row(*pair, 1, "both lose") for pair in ("ab", "ba", "ca", "cb")]
    share = first_seats_share(rows)
    assert share.value == 0.5
    assert 0.5 - share.low == pytest.approx(share.high - 0.5)
