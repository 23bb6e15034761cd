package tools;

import java.util.ArrayList;
import java.util.Random;

/** Small helpers of the sample agents, which many others have kept. */
public class Utils {
    public static Object choice(Object[] options, Random random) {
        return options[random.nextInt(options.length)];
    }

    public static int choice(int[] options, Random random) {
        return options[random.nextInt(options.length)];
    }

    public static Vector2d choice(ArrayList<Vector2d> options, Random random) {
        return options.get(random.nextInt(options.size()));
    }

    public static Direction choiceDir(ArrayList<Direction> options, Random random) {
        return options.get(random.nextInt(options.size()));
    }

    /** Maps min to 0 and max to 1. Leaves the value alone if that range is empty. */
    public static double normalise(double value, double min, double max) {
        return min < max ? (value - min) / (max - min) : value;
    }

    /** Shifts a value slightly, to break ties. The last argument is a draw between 0 and 1. */
    public static double noise(double value, double epsilon, double random) {
        return (value + epsilon) * (1 + epsilon * (random - 0.5));
    }

    /** The index of the first largest value, or -1 if none is above minus infinity. */
    public static int argmax(double[] values) {
        int best = -1;
        for (int i = 0; i < values.length; i++) {
            if (values[i] > (best < 0 ? Double.NEGATIVE_INFINITY : values[best])) {
                best = i;
            }
        }
        return best;
    }

    /** Joins with commas. */
    public static String toStringArray(String[] parts) {
        return parts == null ? "" : String.join(",", parts);
    }
}
