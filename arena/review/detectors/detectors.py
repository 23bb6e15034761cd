"""All the detectors."""

from typing import Any

from tickscope.arena.review.detectors.action_never_tried import ActionNeverTried
from tickscope.arena.review.detectors.choice_against_search import ChoiceAgainstSearch
from tickscope.arena.review.detectors.detector import Detector
from tickscope.arena.review.detectors.heuristic_overestimates import HeuristicOverestimates
from tickscope.arena.review.detectors.loss_preferred import LossPreferred
from tickscope.arena.review.detectors.no_exploitation import NoExploitation
from tickscope.arena.review.detectors.no_exploration import NoExploration
from tickscope.arena.review.detectors.population_collapsed import PopulationCollapsed
from tickscope.arena.review.detectors.repeated_expansion import RepeatedExpansion
from tickscope.arena.review.detectors.route_misread import RouteMisread
from tickscope.arena.review.detectors.route_to_loss import RouteToLoss
from tickscope.arena.review.detectors.sign_flipped import SignFlipped
from tickscope.arena.review.detectors.state_not_copied import StateNotCopied
from tickscope.arena.review.detectors.visits_do_not_add_up import VisitsDoNotAddUp
from tickscope.arena.review.detectors.worst_entry_first import WorstEntryFirst

DETECTORS: tuple[Detector[Any], ...] = (
    StateNotCopied(),
    ActionNeverTried(),
    VisitsDoNotAddUp(),
    NoExploration(),
    NoExploitation(),
    RepeatedExpansion(),
    HeuristicOverestimates(),
    WorstEntryFirst(),
    LossPreferred(),
    RouteToLoss(),
    SignFlipped(),
    ChoiceAgainstSearch(),
    RouteMisread(),
    PopulationCollapsed(),
)
