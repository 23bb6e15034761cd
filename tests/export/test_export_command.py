import json
import os
import subprocess
import sys
from base64 import b64encode
from io import BytesIO

import msgspec
import pytest
from PIL import Image

from support.exports import CHATTY_AGENT, MARKUP, embedded, meadow
from support.reviews import LINKED_STEP, reviewed_game
from support.server import tickscope
from tickscope import Action, Game, load_game, play
from tickscope.app.export.gif import gif_of, is_our_gif
from tickscope.app.export.page import is_exported_page
from tickscope.app.export.run_export import InsideLimits, export_run
from tickscope.app.roster import Roster
from tickscope.app.runs.document import RunDocument
from tickscope.app.runs.run import Run
from tickscope.arena.history import Bookmark
from tickscope.arena.moves import JointMove, Move


def exported(recording_file, *options):
    page = recording_file.with_suffix(".html")
    result = tickscope("export", recording_file, "--out", page, *options)
    assert result.returncode == 0, result.stderr
    return page.read_text(encoding="utf-8"), result.stderr


def tape_of(recording, limits=None):
    return json.loads(
        msgspec.json.encode(export_run(Run(RunDocument(recording)), Roster([]), limits)[0])
    )


@pytest.fixture
def saved(tmp_path):
    play(meadow(), "mcts", budget="200calls").save(tmp_path / "run.json")
    return tmp_path / "run.json"


@pytest.fixture
def chatty(tmp_path):
    """An agent's file, and a recording of it."""
    agent = tmp_path / "chatty.py"
    agent.write_text(CHATTY_AGENT, encoding="utf-8")
    play(meadow(goal=MARKUP), str(agent)).save(tmp_path / "run.json")
    agent.with_suffix(".ran").unlink()
    return agent, tmp_path / "run.json"


def test_a_page_is_reviewed_on_request(saved):
    review = embedded(exported(saved, "--review")[0])["review"]
    assert (review["content"]["ticks"], review["outdated"]) == (5, [])
    assert review["content"]["examined"] > 0
    refused = tickscope("export", saved, "--out", saved.with_suffix(".gif"), "--review")
    assert "--review is for the page" in refused.stderr


def test_a_page_holds_what_its_review_links_to_and_no_review_of_other_moves():
    recording = reviewed_game()
    tape = tape_of(recording)
    assert [each["step"] for each in tape["ticks"][0]["moments"]] == [
        0,
        *range(LINKED_STEP - 2, LINKED_STEP + 3),
        60,
    ]
    assert tape["review"]["content"]["remarks"] == ["It failed. No such file: '…'"]
    recording.branch = recording.fork(recording.branch, 5, None)
    assert tape_of(recording)["review"] is None


@pytest.mark.long
def test_300_ticks_of_mcts_with_bookmarks_stay_under_5_mb(tmp_path):
    crypt = load_game("crypt")
    endless = crypt.source.text.split("    TerminationSet")[0].replace(
        "avatar monster spikes >", "#"
    )
    mapping = crypt.source.text.split("    LevelMapping")[1]
    rules = f"{endless}    TerminationSet\n        Timeout limit=300\n    LevelMapping{mapping}"
    recording = play(Game.from_text(rules, crypt.level_source(0).text), "mcts")
    recording.save(tmp_path / "run.json")
    page, _ = exported(tmp_path / "run.json", "--bookmark=5", "--bookmark=200")
    ticks = embedded(page)["ticks"]
    assert all(tick["frame"]["evidence"]["views"] for tick in ticks[:300])
    assert ticks[200]["moments"]
    assert len(page.encode()) < 5_000_000


def test_figures_that_the_recording_lacks_come_from_deciding_again():
    recording = play(meadow(), "mcts", budget="200calls", explain=False)
    assert not recording.decisions[0].values
    assert len(tape_of(recording)["ticks"][0]["frame"]["decision"]["values"]) == 4


def test_a_recording_never_runs_the_agent_that_it_names(chatty):
    agent, recording = chatty
    page, said = exported(recording)
    frame = embedded(page)["ticks"][0]["frame"]
    assert not agent.with_suffix(".ran").exists()
    assert "--agent chatty.py" in said
    assert frame["decision"]["values"][0]["value"] == 0.25
    assert "recorded figures" in frame["detail_remark"]


def test_a_given_agent_shows_its_views_and_no_folder(chatty):
    agent, recording = chatty
    page, _ = exported(recording, "--agent", agent)
    tape = embedded(page)
    assert tape["ticks"][0]["frame"]["evidence"]["views"][0]["rows"] == [[MARKUP]]
    assert MARKUP not in page
    assert str(agent.parent) not in json.dumps(tape)


@pytest.mark.parametrize(
    ("replacement", "remark"), [("actions[1]", "decides differently"), ("actions[99]", "failed")]
)
def test_an_agent_that_does_not_repeat_leaves_the_recorded_figures(chatty, replacement, remark):
    agent, recording = chatty
    agent.write_text(CHATTY_AGENT.replace("actions[0]", replacement), encoding="utf-8")
    page, said = exported(recording, "--agent", agent)
    frame = embedded(page)["ticks"][2]["frame"]
    assert remark in said
    assert frame["evidence"] is None
    assert frame["decision"]["values"][0]["value"] == 0.25


@pytest.mark.parametrize("agent", ["astar", "ea", "lookahead"])
def test_any_kind_of_search_can_be_stepped_through(agent):
    recording = play(meadow(ticks=30), agent, budget="200calls")
    recording.bookmarks.append(Bookmark(recording.branch, 1, ""))
    ticks = tape_of(recording)["ticks"]
    assert [number for number, tick in enumerate(ticks) if tick["moments"]] == [1]


def test_moments_keep_within_their_limits():
    recording = play(meadow(), "mcts", budget="1000calls")
    recording.bookmarks += [Bookmark(recording.branch, tick, "") for tick in range(3)]
    ticks = tape_of(recording, InsideLimits(decisions=2, compressed_bytes=10_000))["ticks"]
    assert [0 < len(tick["moments"]) < 20 for tick in ticks[:3]] == [True, True, False]


def test_only_the_current_branch_and_its_bookmarks_are_exported():
    recording = play(meadow(), "random")
    old = recording.branch
    recording.bookmarks += [Bookmark(old, 1, "shared"), Bookmark(old, 3, "elsewhere")]
    recording.branch = recording.fork(old, 2, None)
    recording.branch.moves += [JointMove(Move(Action.NIL)), JointMove(Move(Action.NIL))]
    frame = tape_of(recording)["ticks"][3]["frame"]
    assert (frame["action"], len(frame["branches"])) == (Action.NIL, 1)
    assert [mark["note"] for mark in frame["bookmarks"]] == ["shared"]


def test_a_gif_has_a_picture_for_each_tick(saved):
    gif = saved.with_suffix(".gif")
    result = tickscope("export", saved, "--out", gif, "--first=1", "--last=3", "--speed=4")
    assert result.returncode == 0, result.stderr
    with Image.open(gif) as image:
        assert (image.n_frames, image.info["duration"]) == (3, 250)


NO_CHANNELS = "from tickscope.app.export import camera; camera._CHANNELS = [None]"


@pytest.mark.parametrize(
    ("preamble", "environment", "remedy"),
    [
        ("sys.modules['playwright'] = None", {}, "pip install playwright"),
        (
            NO_CHANNELS,
            {"PATH": "", "PLAYWRIGHT_BROWSERS_PATH": "none"},
            "playwright install chromium",
        ),
    ],
)
def test_a_gif_says_what_it_lacks(saved, preamble, environment, remedy):
    script = f"import sys; {preamble}; from tickscope.app.cli import main; main()"
    command = [sys.executable, "-c", script, "export", saved, "--out", saved.with_suffix(".gif")]
    result = subprocess.run(command, capture_output=True, text=True, env=os.environ | environment)
    assert result.returncode == 1
    assert remedy in result.stderr
    assert "Traceback" not in result.stderr


@pytest.mark.parametrize(
    ("options", "message"),
    [
        (["--out=run.pdf"], "should end in .html"),
        (["--out=nowhere/run.html"], "does not exist"),
        (["--out=run.html", "--bookmark=99"], "not 99"),
        (["--out=run.html", "--agent=absent.py"], "no agent file"),
        (["--out=run.gif", "--first=3", "--last=1"], "comes before"),
        (["--out=run.png", "--tick=99"], "not 99"),
        (["--out=run.svg", "--first=2"], "Choose it with --tick"),
        (["--out=run.html", "--show=route"], "are for a picture"),
    ],
)
def test_bad_input_gets_a_message_and_writes_nothing(saved, options, message):
    result = tickscope("export", saved, *options, cwd=saved.parent)
    assert result.returncode == 1
    assert message in result.stderr
    assert list(saved.parent.iterdir()) == [saved]


@pytest.mark.parametrize("lesson", [None, "1-forward-model"])
def test_it_replaces_its_own_page_and_no_other(saved, lesson):
    page = saved.with_name("index.html")
    mine = "<!doctype html>\n<html><head><title>My notes · tickscope</title></head></html>"
    page.write_text(mine, encoding="utf-8")
    refused = tickscope("export", lesson or saved, "--out", page)
    assert "is not a page that tickscope exported" in refused.stderr
    assert page.read_text(encoding="utf-8") == mine
    page.unlink()
    assert tickscope("export", lesson or saved, "--out", page).returncode == 0
    assert tickscope("export", saved, "--out", page, "--first", "1").returncode == 0


def test_a_page_of_the_first_release_counts_as_ours():
    assert is_exported_page(
        '<!doctype html>\n<html lang="en">\n<head>\n  <meta charset="utf-8">\n'
        '  <meta name="viewport" content="width=device-width, initial-scale=1">\n'
        "  <title>crypt · tickscope</title>\n"
        '  <meta http-equiv="content-security-policy" content="default-src'.encode()
    )


def test_it_knows_its_own_gif_and_replaces_no_other(saved):
    gif, png = saved.with_name("cat.gif"), BytesIO()
    picture = Image.effect_mandelbrot((200, 200), (-2, -2, 2, 2), 100)
    picture.save(gif)
    before = gif.read_bytes()
    assert "is not a GIF that tickscope made" in tickscope("export", saved, "--out", gif).stderr
    assert gif.read_bytes() == before
    picture.save(png, "PNG")
    assert is_our_gif(gif_of([b64encode(png.getvalue())] * 2, 5)[:1000])
