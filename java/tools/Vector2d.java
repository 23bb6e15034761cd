package tools;

/**
 * A point or a vector. Arithmetic changes it in place, and returns it. As in GVGAI it has no
 * hashCode, so a HashSet does not find an equal vector.
 */
@SuppressWarnings("overrides")
public class Vector2d {
    public double x;
    public double y;

    public Vector2d() {}

    public Vector2d(double x, double y) {
        this.x = x;
        this.y = y;
    }

    public Vector2d(Vector2d other) {
        this(other.x, other.y);
    }

    public Vector2d copy() {
        return new Vector2d(x, y);
    }

    public void set(double x, double y) {
        this.x = x;
        this.y = y;
    }

    public void set(Vector2d other) {
        set(other.x, other.y);
    }

    public void zero() {
        set(0, 0);
    }

    public Vector2d add(double dx, double dy) {
        set(x + dx, y + dy);
        return this;
    }

    public Vector2d add(Vector2d other) {
        return add(other.x, other.y);
    }

    public Vector2d add(Vector2d other, double weight) {
        return add(weight * other.x, weight * other.y);
    }

    public Vector2d subtract(double dx, double dy) {
        return add(-dx, -dy);
    }

    public Vector2d subtract(Vector2d other) {
        return subtract(other.x, other.y);
    }

    public Vector2d mul(double factor) {
        set(x * factor, y * factor);
        return this;
    }

    /** Brings a point that has left a rectangle back in from the other side. */
    public Vector2d wrap(double width, double height) {
        set((x + width) % width, (y + height) % height);
        return this;
    }

    public void rotate(double radians) {
        double cos = Math.cos(radians);
        double sin = Math.sin(radians);
        set(x * cos - y * sin, x * sin + y * cos);
    }

    /** Scales to length 1. The zero vector stays as it is. */
    public void normalise() {
        double length = mag();
        if (length == 0) {
            zero();
        } else {
            set(x / length, y / length);
        }
    }

    /** A new vector of length 1. That of the zero vector points right. */
    public Vector2d unitVector() {
        double length = mag();
        return length > 0 ? new Vector2d(x / length, y / length) : new Vector2d(1, 0);
    }

    public double dot(Vector2d other) {
        return x * other.x + y * other.y;
    }

    public double scalarProduct(Vector2d other) {
        return dot(other);
    }

    public double mag() {
        return dist(0, 0);
    }

    public double theta() {
        return Math.atan2(y, x);
    }

    public double sqDist(Vector2d other) {
        return sqr(x - other.x) + sqr(y - other.y);
    }

    public double dist(Vector2d other) {
        return dist(other.x, other.y);
    }

    public double dist(double otherX, double otherY) {
        return Math.sqrt(sqr(x - otherX) + sqr(y - otherY));
    }

    public static double sqr(double value) {
        return value * value;
    }

    @Override
    public boolean equals(Object object) {
        if (!(object instanceof Vector2d)) {
            return false;
        }
        Vector2d other = (Vector2d) object;
        return x == other.x && y == other.y;
    }

    /** Agents use this as a key, so it avoids +, whose first use takes milliseconds. */
    @Override
    public String toString() {
        return new StringBuilder().append(x).append(" : ").append(y).toString();
    }
}
