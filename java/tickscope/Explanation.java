package tickscope;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/** Hands what an agent's {@code explain} returns to Python. */
final class Explanation {
    private Explanation() {}

    /** Pairs of a key and a number. A key is an action, a name, or a column and a row. */
    static byte[] of(Map<?, ?> figures, int blockSize) throws ReflectiveOperationException {
        List<Object[]> pairs = new ArrayList<>();
        if (figures != null) {
            figures.forEach((key, value) -> pairs.add(new Object[] {key, value}));
        }
        pairs.removeIf(pair -> pair[1] == null);
        Message message = new Message().list(pairs.size());
        for (Object[] pair : pairs) {
            addKey(message.list(2), pair[0], blockSize);
            if (!(pair[1] instanceof Number)) {
                throw new IllegalArgumentException("explain() gave " + describe(pair[1]) + " in place of a number.");
            }
            message.add(((Number) pair[1]).doubleValue());
        }
        return message.toBytes();
    }

    private static void addKey(Message message, Object key, int blockSize) throws ReflectiveOperationException {
        if (key instanceof Enum) {
            message.add((Enum<?>) key);
        } else if (key instanceof String) {
            message.add((String) key);
        } else if (key != null && Shape.ancestorNamed(key.getClass(), "tools.Vector2d") != null) {
            message.list(2);
            message.add(key.getClass().getField("x").getDouble(key) / blockSize);
            message.add(key.getClass().getField("y").getDouble(key) / blockSize);
        } else {
            throw new IllegalArgumentException(
                    "explain() gave " + describe(key) + " as a key. It takes ACTIONS, String and Vector2d.");
        }
    }

    private static String describe(Object object) {
        return object == null ? "null" : "a value of type " + Shape.nameOf(object.getClass().getTypeName());
    }
}
