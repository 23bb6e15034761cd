"""A failure of Tickscope's own, or an odd figure, costs a review nothing in silence."""

from math import inf

import msgspec

from support.planted import PLANTED, Examiner
from tickscope.arena.review import examination
from tickscope.arena.review.dangers import Danger
from tickscope.arena.review.detectors.detectors import DETECTORS
from tickscope.arena.review.detectors.loss_preferred import LossPreferred
from tickscope.arena.review.models import Finding


def test_a_finding_on_an_infinite_value_can_be_read_back():
    danger = Danger("ratings", 1.0, "LEFT lost", figures={"lost": 1, "value": inf})
    seen = [[danger] if isinstance(each, LossPreferred) else None for each in DETECTORS]
    [finding] = examination.findings_from([examination.Examination(0, False, True, seen, [], None)])
    assert msgspec.json.decode(msgspec.json.encode(finding), type=Finding).figures["lost"] == 1


def test_a_failure_to_read_the_search_log_gets_a_remark(tmp_path):
    source = (PLANTED / "first" / "lists" / "grid_tuples.py").read_text(encoding="utf-8")
    # The log is read in the agent's own process, so that is where it is made to fail.
    breaking = (
        "\nfrom tickscope.arena.finders.open_lists.log_reader import LogReader\n"
        "LogReader.read = lambda self: 1 / 0\n"
    )
    agent = tmp_path / "agent.py"
    agent.write_text(source + breaking, encoding="utf-8")
    with Examiner(agent) as examiner:
        [remark] = examiner.diagnose("crypt:1", "200calls", 1).remarks
    assert "ZeroDivisionError" in remark
