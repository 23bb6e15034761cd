package tools;

import java.util.Map;

/** Two values. Its raw types, and its lack of a hashCode, are GVGAI's. */
@SuppressWarnings({"overrides", "rawtypes"})
public class Pair<T, U> implements Map.Entry<T, U>, Comparable {
    public T first;
    public U second;

    public Pair(T first, U second) {
        this.first = first;
        this.second = second;
    }

    public Pair copy() {
        return new Pair<>(first, second);
    }

    @Override
    public T getKey() {
        return first;
    }

    @Override
    public U getValue() {
        return second;
    }

    /** Returns the new value, where other entries return the old one. */
    @Override
    public U setValue(U value) {
        second = value;
        return value;
    }

    /** No real order: 0 for an equal pair, and otherwise -1. */
    @Override
    public int compareTo(Object other) {
        return equals(other) ? 0 : -1;
    }

    @Override
    public boolean equals(Object object) {
        if (!(object instanceof Pair)) {
            return false;
        }
        Pair other = (Pair) object;
        return other.first.equals(first) && other.second.equals(second);
    }
}
