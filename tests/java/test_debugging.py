"""A Java agent in the debugger, through the real server."""

import base64
import io
import shutil
from pathlib import Path

from PIL import Image

from support.server import Client, server_in_thread
from support.tiny import CORRIDOR, DOWN, NIL, RIGHT
from tickscope.app.runs.registry import RunLimits
from tickscope.arena.workers.worker import WorkerLimits

TROUBLED = Path(__file__).with_name("agents") / "troubled"
MISDEEDS = [
    (3, "IndexOutOfBoundsException", "hoard.get(7)"),
    (4, "System.exit(3)", "System.exit(3)"),
    (5, "endless loop", "while (tick == 5)"),
    (6, "OutOfMemoryError", "new long[1 << 30]"),
]


def painted_cells(frame):
    """Left, top, right and bottom, in cells of the corridor, and the colour there."""
    (picture,) = frame["evidence"]["pictures"]
    image = Image.open(io.BytesIO(base64.b64decode(picture["png"])))
    box = image.getbbox()
    return [8 * edge / image.width for edge in box], image.getpixel(box[:2])


def look_around(client):
    first = client.whole()
    assert (first["preparation_output"], first["detail_remark"]) == ("made\n", "")
    assert "pictures" not in first["evidence"]
    assert [cell for cell in first["evidence"]["heat"] if cell[3]] == [[1, 2, 1, 1]]  # The pit.
    assert [each["action"] for each in first["decision"]["values"] if each["marked"]] == [DOWN]
    (tried,) = first["evidence"]["views"]
    assert len(tried["nodes"]) == 5

    client.send("inside", step=2)
    inside = client.until(lambda frame: frame["moment"])["evidence"]
    assert (len(inside["views"][0]["nodes"]), len(inside["simulation"]["actions"])) == (3, 1)


def rewind_and_branch(client):
    last = client.seek(2)
    assert painted_cells(last) == ([2, 0, 3, 1], (0, 0, 0, 255))
    printed = last["decision"]["output"]
    assert printed.startswith("decision 3 drew")

    client.seek(1)
    client.send("force", actions=[RIGHT])
    other = client.until(lambda frame: frame["branch"] == 1 and frame["decision"])
    assert other["decision"]["output"] == printed  # Its static field and its Random went back too.

    client.seek(0, branch=0)
    client.send("breaks", conditions=[{"kind": "defeat_mark"}])
    assert (client.play_to_rest()["tick"], bool(client.frame["stopped_by"])) == (1, True)
    client.send("breaks", conditions=[])


def survive_each_failure(client, file):
    lines = file.read_text().splitlines()
    client.seek(3)
    for tick, message, source in MISDEEDS:
        failure = client.frame["failure"]
        line = next(number for number, text in enumerate(lines, 1) if source in text)
        assert (failure["tick"], message in failure["message"]) == (tick, True), failure
        assert f"{file}:{line})" in failure["traceback"]
        assert failure["output"].startswith("decision 4 drew")  # A failed decision leaves no trace.
        client.send("force", actions=[NIL])
        client.until(lambda frame, failed=tick: frame["tick"] > failed and not frame["thinking"])
    assert (client.frame["action"], client.frame["failure"]) == (NIL, None)
    assert "out of ink" in client.frame["evidence"]["error"]


def give_up_and_be_mended(client, file):
    end = client.play_to_rest()
    assert (end["tick"], end["board"]["gave_up"]) == (9, True)

    source = file.read_text()
    file.write_text(source.replace("ACTION_ESCAPE", "ACTION_RIHGT"))
    (problem,) = client.next("agents")["problems"]
    assert "ACTION_RIHGT" in problem["message"]
    assert f"{file}:" in problem["traceback"]

    file.write_text(source.replace("ACTION_ESCAPE", "ACTION_RIGHT"))
    mended = client.until(lambda frame: frame["superseded"] and frame["decision"])
    assert (mended["tick"], mended["superseded"]["gave_up"], mended["action"]) == (8, True, RIGHT)


def test_a_whole_sitting_with_a_troubled_agent(tmp_path):
    """One test, since each server starts a JVM. Each part goes on from where the last one left off."""
    file = shutil.copytree(TROUBLED, tmp_path / "troubled") / "Agent.java"
    limits = RunLimits(worker=WorkerLimits(patience=5))
    with server_in_thread(agents=[file], limits=limits) as (url, _), Client(url) as client:
        client.open(CORRIDOR, "Agent.java:troubled.Agent")
        look_around(client)
        rewind_and_branch(client)
        survive_each_failure(client, file)
        give_up_and_be_mended(client, file)
