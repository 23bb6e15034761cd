"""A game of an experiment, opened in the debugger."""

from support.experiments import Lab, csv_rows
from support.server import Client, Server


def test_a_counted_run_shows_its_figures_and_why_it_failed(tmp_path):
    lab = Lab(tmp_path / "lab")
    lab.run('agents = ["mcts", "mine.py:Troubled:trouble=1/0"]\nseeds = 2')
    rows = csv_rows(lab.out)
    searched = next(row for row in rows if row["status"] == "finished" and "mcts" in row["agent"])
    failed = next(row for row in rows if row["status"] != "finished")
    with Server("--results", lab.out.parent) as server, Client(server.url) as client:
        client.send("open_result", experiment="trial", row=int(searched["row"]))
        client.settled()
        client.seek(0)
        decision = client.whole()["decision"]
        assert sum(each["visits"] for each in decision["values"]) == decision["iterations"]
        assert decision["reason"]

        client.send("open_result", experiment="trial", row=int(failed["row"]))
        client.next("run")
        frame = client.next("frame")
        assert "ZeroDivisionError" in str(frame["failure"])
        assert "ZeroDivisionError" not in str(frame["remarks"])  # It is said once.
