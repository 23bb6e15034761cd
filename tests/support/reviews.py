"""A lost game with a review that is written out here, so that a test knows all that it says."""

from support.exports import MARKUP
from support.tiny import LEVEL, RULES
from tickscope import Action, Game, play
from tickscope.arena.history import AgentVersion, KeptReview
from tickscope.arena.moves import JointMove, Move
from tickscope.arena.review.models import Chance, Finding, Line, Mistake, Note, Review

LINKED_STEP = 33


def reviewed_game():
    """MCTS is made to wait for 20 ticks, and then to step into the pit."""
    game = Game.from_text(RULES, LEVEL, name="corridor")
    recording = play(game, "mcts", budget="60iterations")
    branch, first = recording.branch, recording.moves[0]
    actions = [Action.NIL] * 19 + [Action.DOWN]
    branch.moves[:] = [JointMove(Move(Action.NIL, first.controller, first.decision))]
    branch.moves += [JointMove(Move(action, first.controller)) for action in actions]

    better = Line(Action.RIGHT, 1, True, [(2, 1), (3, 1), (4, 1)])
    review = Review(
        ticks=21,
        findings=[
            Finding(
                "no-exploration",
                f"One move took every visit. {MARKUP}",
                "A term is missing.",
                sureness=1,
                tick=0,
                step=LINKED_STEP,
                view="view:Tree",
                path=[Action.RIGHT, Action.RIGHT],
                figures={"share": float("nan")},
            )
        ],
        notes=[Note("stuck", "It stood still.", 3)],
        mistakes=[
            Mistake(
                20, "It fell.", Line(Action.DOWN, 0, True, [(1, 2)]), better, awareness="unlucky"
            ),
            Mistake(19, "It waited.", Line(Action.NIL, 0.4, False, [(1, 1)]), better),
        ],
        chances=[
            *(Chance(tick, 1, True) for tick in range(5)),
            *(Chance(tick, None) for tick in range(5, 15)),
            *(Chance(tick, 0.8) for tick in range(15, 21)),
            Chance(21, 0, True),
        ],
        verdict="It was lost at tick 20.",
        examined=1,
        remarks=["It failed. No such file: '/home/me/weights'"],
    )
    agents = {"mcts": AgentVersion(first.controller.source_hash, {})}
    recording.keep_review(KeptReview(review, branch, list(branch.moves), agents))
    return recording
