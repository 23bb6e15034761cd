package observer;

import core.game.Event;
import core.game.Observation;
import core.game.StateObservation;
import java.util.List;
import java.util.Locale;
import java.util.Random;
import ontology.Types;
import ontology.Types.ACTIONS;
import tools.Direction;
import tools.Pair;
import tools.StatSummary;
import tools.Utils;
import tools.Vector2d;
import tracks.singlePlayer.tools.Heuristics.SimpleStateHeuristic;
import tracks.singlePlayer.tools.Heuristics.WinScoreHeuristic;

/** Reports what the API's small classes answer. */
final class Helpers {
    private Helpers() {}

    static void rate(StateObservation state, Report report) {
        report.line("heuristics").numbers(
                new WinScoreHeuristic(state).evaluateState(state), new SimpleStateHeuristic(state).evaluateState(state));
    }

    static void tryAll(Random random, Report report) {
        Vector2d first = new Vector2d(random.nextInt(9) - 4, random.nextInt(9) - 4);
        Vector2d second = new Vector2d(random.nextDouble(), random.nextDouble());
        tryVectors(first, second, report);
        tryVectors(new Vector2d(), first, report);
        tryComparisons(first, second, report);
        tryConstants(report);
        tryStatistics(random, report);
    }

    private static void tryVectors(Vector2d first, Vector2d second, Report report) {
        report.line("measures").numbers(first.dot(second), first.mag(), first.dist(second), first.sqDist(second));
        report.line("sums").vector(first.copy().add(second, 3).subtract(1, 2).mul(0.5).wrap(3, 2));
        Vector2d normal = new Vector2d(first);
        normal.normalise();
        report.line("units").word(normal).word(first.unitVector());
        report.line("has a hash").word(first.hashCode() == first.copy().hashCode());
    }

    private static void tryComparisons(Vector2d first, Vector2d second, Report report) {
        Observation near = new Observation(1, 2, first, first, Types.TYPE_NPC);
        Observation far = new Observation(1, 2, second, second, Types.TYPE_NPC);
        report.line("observations").numbers(near.compareTo(far), far.compareTo(near)).word(near.equals(far));
        report.word(far.toString().trim()).word(new Observation().toString().trim());
        Event event = new Event(3, false, 1, 2, 10, 11, first);
        for (Event other : List.of(
                event.copy(), new Event(3, false, 1, 2, 12, 13, first), new Event(3, true, 1, 5, 10, 11, first))) {
            report.line("events").numbers(event.compareTo(other)).word(event.equals(other));
        }
        Pair<Integer, String> pair = new Pair<>(1, "a");
        report.line("pairs").numbers(pair.compareTo(pair.copy()), pair.compareTo(first)).word(pair.setValue("b"));
    }

    private static void tryConstants(Report report) {
        for (ACTIONS action : ACTIONS.values()) {
            report.line("action").word(ACTIONS.reverseACTION(action)).word(ACTIONS.isMoving(action));
            report.word(ACTIONS.fromString(action.name().toLowerCase(Locale.ROOT))).numbers(action.getKey()[1]);
        }
        for (Direction direction : Types.DBASEDIRS) {
            report.line("direction").word(direction).word(ACTIONS.fromVector(direction));
            report.word(Types.v2DirStr(direction.getVector())).word(Direction.orthogonal(direction, Types.DUP));
        }
        for (Types.WINNER winner : Types.WINNER.values()) {
            report.line("winner").word(winner).numbers(winner.key());
        }
    }

    private static void tryStatistics(Random random, Report report) {
        double[] sample = {random.nextDouble(), random.nextDouble(), random.nextDouble()};
        report.line("utils").numbers(Utils.argmax(sample), Utils.argmax(new double[0]));
        report.numbers(Utils.normalise(sample[0], sample[1], sample[2]), Utils.noise(sample[0], 1e-6, sample[1]));
        StatSummary summary = new StatSummary("sample");
        summary.add(sample);
        summary.addWin();
        summary.add(summary.copy());
        report.line("summary").word(summary.toString().replace('\n', ' ')).numbers(summary.sumSquareDiff());
        summary.reset();
        report.line("reset").numbers(summary.mean(), summary.n(), summary.min());
    }
}
