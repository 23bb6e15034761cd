package tools;

/** A vector that cannot be changed. */
@SuppressWarnings("overrides") // GVGAI's has no hashCode either.
public class Direction {
    private final double x;
    private final double y;

    public Direction(double x, double y) {
        this.x = x;
        this.y = y;
    }

    public double x() {
        return x;
    }

    public double y() {
        return y;
    }

    public Direction copy() {
        return new Direction(x, y);
    }

    public Vector2d getVector() {
        return new Vector2d(x, y);
    }

    public static boolean orthogonal(Direction first, Direction second) {
        return first.getVector().dot(second.getVector()) == 0;
    }

    @Override
    public boolean equals(Object object) {
        if (!(object instanceof Direction)) {
            return false;
        }
        Direction other = (Direction) object;
        return x == other.x && y == other.y;
    }

    @Override
    public String toString() {
        return "D ".concat(getVector().toString());
    }
}
