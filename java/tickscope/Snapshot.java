package tickscope;

import java.io.InputStream;
import java.io.OutputStream;
import java.io.RandomAccessFile;
import java.io.Reader;
import java.io.Writer;
import java.lang.reflect.Array;
import java.lang.reflect.Field;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Scanner;
import java.util.Set;
import java.util.concurrent.Executor;
import java.util.stream.BaseStream;

/**
 * The contents of all the objects that can be reached from some roots.
 *
 * <p>Restoring writes them back into the same objects. Unlike a copy, that keeps identity hashes,
 * lambdas and final fields right, and calls none of the agent's methods.
 */
final class Snapshot {
    private static final int BYTES_A_VALUE = 16;
    /** They never change, or are no memory of the agent's, as a log is not. */
    private static final List<Class<?>> IGNORED = List.of(
            String.class, Boolean.class, Character.class, Byte.class, Short.class, Integer.class,
            Long.class, Float.class, Double.class, Class.class, ClassLoader.class, Module.class,
            Locale.class, StackTraceElement.class, OutputStream.class, Writer.class);
    /** Their state is where it cannot be put back. */
    private static final List<Class<?>> UNRESTORABLE = List.of(
            InputStream.class, Reader.class, Scanner.class, RandomAccessFile.class, Thread.class,
            ThreadLocal.class, Executor.class, BaseStream.class);

    private enum Treatment { IGNORE, REFUSE, KEEP }

    private static final ClassValue<Treatment> TREATMENTS = new ClassValue<>() {
        @Override
        protected Treatment computeValue(Class<?> type) {
            if (isAny(type, IGNORED)) {
                return Treatment.IGNORE;
            }
            return isAny(type, UNRESTORABLE) ? Treatment.REFUSE : Treatment.KEEP;
        }
    };

    /** Objects, arrays, and classes for their static fields. */
    private final List<Object> owners = new ArrayList<>();
    private final List<Object> contents = new ArrayList<>();
    private long bytes;

    private Set<Object> seen = Collections.newSetFromMap(new IdentityHashMap<>());
    private ArrayDeque<Object> pending = new ArrayDeque<>();

    private Snapshot() {}

    /** Of an object, if any, and some classes' static fields. Null if too large, or it cannot be restored. */
    static Snapshot of(Object root, List<Class<?>> classes, int maxObjects) {
        Snapshot snapshot = new Snapshot();
        try {
            snapshot.reach(root);
            for (Class<?> type : classes) {
                snapshot.keepFields(type, Fields.of(type).changeableStatics, Fields.of(type).finalStaticReferences);
            }
            return snapshot.keepPending(maxObjects) ? snapshot : null;
        } catch (IllegalAccessException | LinkageError | OutOfMemoryError error) {
            return null; // A field's class may be missing.
        }
    }

    long bytes() {
        return bytes;
    }

    void restore() throws IllegalAccessException {
        for (int i = 0; i < owners.size(); i++) {
            Object owner = owners.get(i);
            if (owner.getClass().isArray()) {
                System.arraycopy(contents.get(i), 0, owner, 0, Array.getLength(owner));
                continue;
            }
            List<Field> fields = owner instanceof Class
                    ? Fields.of((Class<?>) owner).changeableStatics
                    : Fields.of(owner.getClass()).changeable;
            Object[] values = (Object[]) contents.get(i);
            for (int field = 0; field < values.length; field++) {
                fields.get(field).set(owner, values[field]);
            }
        }
    }

    private boolean keepPending(int maxObjects) throws IllegalAccessException {
        while (!pending.isEmpty()) {
            Object object = pending.pop();
            Class<?> type = object.getClass();
            if (seen.size() > maxObjects || TREATMENTS.get(type) == Treatment.REFUSE) {
                return false;
            } else if (object instanceof Immutable) {
                bytes += ((Immutable) object).bytes();
            } else if (type.isArray()) {
                keepArray(object);
            } else {
                keepFields(object, Fields.of(type).changeable, Fields.of(type).finalReferences);
            }
        }
        seen = null;
        pending = null;
        return true;
    }

    private void keepArray(Object array) {
        int length = Array.getLength(array);
        Object copy = Array.newInstance(array.getClass().getComponentType(), length);
        System.arraycopy(array, 0, copy, 0, length);
        keep(array, copy, length);
        if (array instanceof Object[]) {
            for (Object item : (Object[]) array) {
                reach(item);
            }
        }
    }

    private void keepFields(Object owner, List<Field> changeable, List<Field> finals) throws IllegalAccessException {
        Object[] values = new Object[changeable.size()];
        for (int i = 0; i < values.length; i++) {
            values[i] = changeable.get(i).get(owner);
            reach(values[i]);
        }
        for (Field field : finals) {
            reach(field.get(owner));
        }
        keep(owner, values, values.length);
    }

    private void keep(Object owner, Object content, int length) {
        if (length > 0) {
            owners.add(owner);
            contents.add(content);
        }
        bytes += BYTES_A_VALUE * (2L + length);
    }

    private void reach(Object object) {
        if (object != null && TREATMENTS.get(object.getClass()) != Treatment.IGNORE && seen.add(object)) {
            pending.push(object);
        }
    }

    private static boolean isAny(Class<?> type, List<Class<?>> kinds) {
        for (Class<?> kind : kinds) {
            if (kind.isAssignableFrom(type)) {
                return true;
            }
        }
        return false;
    }
}
