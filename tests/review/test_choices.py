import pytest

from support.planted import PLANTED, Examiner, faults_in
from tickscope import Action

FOLDER = PLANTED / "first" / "evolution"
FAULTS = {fault.name: fault for fault in faults_in(FOLDER)}
TUTORIAL = PLANTED.parents[2] / "examples" / "my_mcts.py"


@pytest.mark.parametrize(
    ("name", "game", "ticks", "words"),
    [
        ("the tournament's winner is not copied", "crypt:0", 4, "share one list of genes"),
        ("the mutants are thrown away", "crypt:0", 4, "Mutation has no effect"),
        ("a loss costs less than a win", "crossing:0", 4, "A lost game gets a better reward"),
        ("the sign is flipped at each level, as for two players", "crossing:0", 4, "negates"),
        ("the least visited child is played", "manor:1", 5, "the worst figures"),
    ],
)
def test_a_planted_fault_is_the_first_finding(name, game, ticks, words, tmp_path):
    fault = FAULTS[name]
    with Examiner(fault.plant(tmp_path)) as examiner:
        finding = examiner.diagnose(game, fault.budget, ticks).findings[0]
    assert finding.kind == fault.kind
    assert words in finding.cause


@pytest.mark.parametrize(
    ("name", "game", "words"),
    [
        ("a negative penalty is subtracted", "crypt:0", "only 4 to the safer USE"),
        ("a loss is rated Double.MIN_VALUE, which is above zero", "crossing:2", "lost the game"),
    ],
)
def test_a_loss_is_seen_to_be_preferred_on_thin_evidence(name, game, words, tmp_path):
    fault = next(each for each in faults_in(PLANTED / "second") if each.name == name)
    with Examiner(fault.plant(tmp_path)) as examiner:
        [finding] = examiner.diagnose(game, fault.budget, fault.ticks, seed=1).findings
    assert finding.kind == "loss-preferred"
    assert words in finding.text


def test_a_converged_population_of_costs_is_no_fault():
    with Examiner(FOLDER / "plus_costs.py") as examiner:
        diagnosis = examiner.diagnose("crossing:0", "1000calls", 6)
    assert (diagnosis.examined, diagnosis.findings, diagnosis.remarks) == (6, [], [])


def test_mutants_that_mostly_lose_are_no_fault_where_the_best_plan_is_kept_apart():
    with Examiner(FOLDER / "best_ever.py") as examiner:
        assert examiner.diagnose("thinice:0", "1000calls", 5, seed=1).findings == []


def test_the_tutorials_fault_leads_to_the_iteration_that_rewards_a_death():
    with Examiner(TUTORIAL) as examiner:
        finding = examiner.diagnose("manor:0", "10000calls", 12, seed=1).findings[0]
    assert (finding.kind, finding.tick) == ("loss-preferred", 11)
    assert (finding.path, finding.step) == ([Action.LEFT], 1)
