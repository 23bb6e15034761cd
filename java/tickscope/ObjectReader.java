package tickscope;

import java.lang.reflect.Array;
import java.lang.reflect.Field;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.ConcurrentModificationException;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;

/**
 * Numbers an agent's objects during one decision, and tells arena/java/reader.py what they hold.
 * It runs none of the agent's code.
 */
public final class ObjectReader {
    private static final int MAX_BATCH = 64;
    private static final int MAX_BATCH_BYTES = 8_000;
    /** Of a collection that was not asked for. */
    private static final int FIRST_ITEMS = 8;

    private final Controller controller;
    private final long decision;
    private Map<Object, Integer> ids = new IdentityHashMap<>();
    private List<Object> objects = new ArrayList<>();
    private final List<Shape> shapes = new ArrayList<>();
    private final Map<Class<?>, Shape> plainShapes = new HashMap<>();
    private final Map<Class<?>, Shape> shapesWithItems = new HashMap<>();
    private final BitSet sent = new BitSet();

    /** The engine's working state must be the decision's. */
    public ObjectReader(Controller controller) {
        this.controller = controller;
        decision = Summary.read(controller.level()).decision();
    }

    /** Its name, its kind, whether it is the agent's own, and the names of its fields. */
    public byte[] shape(int number) {
        Shape shape = shapes.get(number);
        Message message = new Message().list(4).add(shape.name).add(shape.kind).add(shape.isOwn);
        message.list(shape.fields.size());
        for (String name : shape.fields.keySet()) {
            message.add(name);
        }
        return message.toBytes();
    }

    /** The contents of an object, and of those that were met next, which are likely to be asked for next. */
    public byte[] contents(int id, int maxItems) {
        Message message = new Message().list(MAX_BATCH);
        addContents(message, id, maxItems);
        int next = id;
        for (int count = 1; count < MAX_BATCH; count++) {
            next = sent.nextClearBit(next);
            if (next < objects.size() && message.size() < MAX_BATCH_BYTES) {
                addContents(message, next, FIRST_ITEMS);
            } else {
                message.nothing();
            }
        }
        return message.toBytes();
    }

    /** Makes an object whose kind is {@link Shape#STATE} the engine's working state. */
    public void load(int id) {
        synchronized (Engine.class) {
            Simulation.forgetLoaded();
            Shape.simulationOf(objects.get(id)).load();
        }
    }

    /** After this nothing can be read. */
    public void release() {
        ids = null;
        objects = null;
    }

    /** The agent has run on, so all that was sent is out of date. */
    void forgetContents() {
        sent.clear();
    }

    void add(Message message, Object value) {
        if (value == null) {
            message.nothing();
        } else if (value instanceof Integer || value instanceof Long || value instanceof Short || value instanceof Byte) {
            message.add(((Number) value).longValue());
        } else if (value instanceof Double || value instanceof Float) {
            message.add(((Number) value).doubleValue());
        } else if (value instanceof Boolean) {
            message.add((boolean) value);
        } else if (value instanceof String || value instanceof Character || value instanceof StringBuilder) {
            message.add(value.toString());
        } else if (value instanceof Enum) {
            message.add((Enum<?>) value);
        } else {
            message.reference(idOf(value), shapeOf(value).number);
        }
    }

    private int idOf(Object object) {
        Integer known = ids.putIfAbsent(object, objects.size());
        if (known != null) {
            return known;
        }
        objects.add(object);
        return objects.size() - 1;
    }

    private Shape shapeOf(Object object) {
        boolean hasItems = JdkCollection.unwrap(object) != null;
        Map<Class<?>, Shape> known = hasItems ? shapesWithItems : plainShapes;
        Class<?> type = object.getClass();
        Shape shape = known.get(type);
        if (shape == null) {
            shape = new Shape(shapes.size(), type, controller.loader().isOwn(type), hasItems);
            known.put(type, shape);
            shapes.add(shape);
        }
        return shape;
    }

    /** Its id, its fields, its size, and its items. A map has keys and values by turns, and a state its figures. */
    private void addContents(Message message, int id, int maxItems) {
        sent.set(id);
        Object object = objects.get(id);
        Shape shape = shapeOf(object);
        message.list(4).add(id).list(shape.fields.size());
        for (Field field : shape.fields.values()) {
            add(message, Fields.read(field, object));
        }
        if (shape.kind.equals(Shape.STATE)) {
            addState(message.add(0), Shape.simulationOf(object));
        } else if (shape.kind.equals(Shape.OBJECT) || shape.kind.equals(Shape.OTHER)) {
            message.add(0).list(0);
        } else if (object.getClass().isArray()) {
            int count = Math.min(Array.getLength(object), maxItems);
            message.add(Array.getLength(object)).list(count);
            for (int i = 0; i < count; i++) {
                add(message, object instanceof Object[] ? ((Object[]) object)[i] : Array.get(object, i));
            }
        } else if (object instanceof BitSet) {
            addItems(message.add(((BitSet) object).cardinality()), ((BitSet) object).stream().iterator(), false, maxItems);
        } else {
            addCollection(message, JdkCollection.unwrap(object), maxItems);
        }
    }

    private void addCollection(Message message, Object unwrapped, int maxItems) {
        int start = message.size();
        try {
            message.add(JdkCollection.size(unwrapped));
            addItems(message, JdkCollection.iterator(unwrapped), unwrapped instanceof Map, maxItems);
        } catch (ConcurrentModificationException error) { // A sublist whose list has changed, or another thread.
            message.cutTo(start).add(0).list(0);
        }
    }

    private void addItems(Message message, Iterator<?> iterator, boolean isMap, int maxItems) {
        List<Object> items = new ArrayList<>();
        for (int count = 0; count < maxItems && iterator.hasNext(); count++) {
            Object item = iterator.next();
            if (isMap) {
                items.add(((Map.Entry<?, ?>) item).getKey());
            }
            items.add(isMap ? ((Map.Entry<?, ?>) item).getValue() : item);
        }
        message.list(items.size());
        for (Object item : items) {
            add(message, item);
        }
    }

    private void addState(Message message, Simulation simulation) {
        if (simulation == null) {
            message.list(0);
            return;
        }
        Summary summary = simulation.summary();
        double block = simulation.level.blockSize;
        int seat = simulation.level.seat;
        message.list(7).add(summary.tick()).add(summary.score(seat)).add(summary.outcome(seat));
        message.add(summary.x(seat) / block).add(summary.y(seat) / block);
        message.add(summary.decision() == decision).add(summary.step());
    }
}
