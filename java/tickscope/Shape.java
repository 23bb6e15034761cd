package tickscope;

import java.lang.reflect.Field;
import java.lang.reflect.Modifier;
import java.util.BitSet;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;

/** How the objects of a class are shown: as which kind of arena/probing/values.py, and with which fields. */
final class Shape {
    static final String OBJECT = "object";
    static final String SEQUENCE = "sequence";
    static final String SET = "set";
    static final String MAP = "map";
    static final String STATE = "state";
    static final String OTHER = "other";

    private static final String OBSERVATION = "core.game.StateObservation";
    private static final String MODEL = "core.game.ForwardModel";
    /** The JDK's classes whose fields are plain data. */
    private static final Pattern PLAIN_DATA = Pattern.compile(
            "java\\.awt\\.(Point|Dimension|Rectangle|geom\\..*)|java\\.util\\.(Optional.*|concurrent\\.atomic\\.Atomic.*)");
    /** Their fields are not the agent's business. The events are filled in only when they are asked for. */
    private static final Pattern HIDDEN = Pattern.compile(
            "tickscope\\..*|core\\.player\\..*|"
                    + "core\\.game\\.(StateObservation(Multi)?|ForwardModel|LazyEventSet|EventHistory)");
    private static final Set<String> OF_AN_ENTRY = Set.of("key", "value", "val");

    final int number;
    final String name;
    final String kind;
    final boolean isOwn;
    /** By the names that the agent's code has for them. */
    final Map<String, Field> fields = new LinkedHashMap<>();

    /** With {@code hasItems} it is a collection or a map that {@link JdkCollection} can read. */
    Shape(int number, Class<?> type, boolean isOwn, boolean hasItems) {
        this.number = number;
        this.isOwn = isOwn;
        name = nameOf((type.getName().startsWith("tickscope.Substitutes") ? type.getSuperclass() : type).getTypeName());
        try {
            addFields(type);
        } catch (LinkageError error) {
            fields.clear(); // A field's class is missing.
        }
        kind = kindOf(type, hasItems);
    }

    /** Without its package and the classes around it, unless it has no name of its own. */
    static String nameOf(String className) {
        String name = className.substring(className.lastIndexOf('.') + 1);
        if (name.contains("$$Lambda")) {
            return "lambda";
        }
        int start = name.lastIndexOf('$') + 1;
        while (start < name.length() && Character.isDigit(name.charAt(start))) {
            start++;
        }
        return start == name.length() ? name : name.substring(start);
    }

    /** Itself or a superclass, or null. Each agent has GVGAI's classes anew, so they go by name. */
    static Class<?> ancestorNamed(Class<?> type, String name) {
        Class<?> ancestor = type;
        while (ancestor != null && !ancestor.getName().equals(name)) {
            ancestor = ancestor.getSuperclass();
        }
        return ancestor;
    }

    /** Of an object whose kind is {@link #STATE}. Null if it has none. */
    static Simulation simulationOf(Object state) {
        Class<?> observation = ancestorNamed(state.getClass(), OBSERVATION);
        Object model = observation == null ? state : Fields.read(Fields.named(observation, "model"), state);
        return model == null ? null : (Simulation) Fields.read(Fields.named(model.getClass(), "simulation"), model);
    }

    private String kindOf(Class<?> type, boolean hasItems) {
        if (ancestorNamed(type, OBSERVATION) != null || ancestorNamed(type, MODEL) != null) {
            return STATE;
        } else if (HIDDEN.matcher(type.getName()).matches()) {
            return OTHER;
        } else if (type == BitSet.class || (hasItems && Set.class.isAssignableFrom(type))) {
            return SET;
        } else if (type.isArray() || (hasItems && Collection.class.isAssignableFrom(type))) {
            return SEQUENCE;
        } else if (hasItems) {
            return MAP;
        }
        return fields.isEmpty() && !isOwn ? OTHER : OBJECT;
    }

    private void addFields(Class<?> type) {
        if (type == null || HIDDEN.matcher(type.getName()).matches()) {
            return;
        }
        addFields(type.getSuperclass());
        boolean isJdks = type.getName().startsWith("java.") || !Fields.isOpen(type);
        boolean isEntry = isJdks && Map.Entry.class.isAssignableFrom(type);
        if (isJdks && !isEntry && !PLAIN_DATA.matcher(type.getName()).matches()) {
            return;
        }
        for (Field field : type.getDeclaredFields()) {
            boolean isWanted =
                    !Modifier.isStatic(field.getModifiers()) && (!isEntry || OF_AN_ENTRY.contains(field.getName()));
            if (isWanted && field.trySetAccessible()) {
                String fieldName = nameOf(field);
                Field hidden = fields.put(fieldName, field);
                if (hidden != null) {
                    fields.put("super." + fieldName, hidden);
                }
            }
        }
    }

    /** javac keeps what an inner class has captured in fields such as {@code val$goal} and {@code this$0}. */
    private static String nameOf(Field field) {
        if (field.getName().startsWith("this$")) {
            return nameOf(field.getType().getName()) + ".this";
        }
        return field.getName().startsWith("val$") ? field.getName().substring("val$".length()) : field.getName();
    }
}
