package tickscope;

import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.MethodType;
import java.lang.reflect.Field;
import java.util.Collection;
import java.util.HashMap;
import java.util.Iterator;
import java.util.LinkedList;
import java.util.ListIterator;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.regex.Pattern;

/**
 * Goes through one of the JDK's collections or maps, or an agent's subclass of one, without running
 * any of the agent's code. It calls the JDK's own methods, as {@code super} would.
 */
final class JdkCollection {
    /** Their {@code size} and their iterators read fields, and neither hash, compare nor delegate. */
    private static final Pattern DIRECT = Pattern.compile("java\\.util\\.(concurrent\\.)?("
            + "ArrayList(\\$SubList)?|LinkedList|Vector|Stack|ArrayDeque|PriorityQueue|Arrays\\$ArrayList"
            + "|(Linked)?HashSet|TreeSet|(Regular|Jumbo)EnumSet|(Linked)?HashMap(\\$\\w+(Set|Values))?|HashMap\\$Values"
            + "|TreeMap|EnumMap|IdentityHashMap|Hashtable|ImmutableCollections\\$(List|Set|Map)\\w+"
            + "|Collections\\$(Empty|Singleton|Copies)(List|Set|Map)|ConcurrentHashMap(\\$KeySetView)?"
            + "|ConcurrentLinked(Queue|Deque)|(Array|Linked|Priority)Blocking(Queue|Deque)"
            + "|CopyOnWriteArray(List|Set)|ConcurrentSkipListMap)");
    private static final Pattern WRAPPER = Pattern.compile(
            "java\\.util\\.Collections\\$(Unmodifiable|Synchronized|Checked)\\w+");

    private static final ClassValue<JdkCollection> BY_CLASS = new ClassValue<>() {
        @Override
        protected JdkCollection computeValue(Class<?> type) {
            Class<?> base = type;
            while (base.getClassLoader() != null && base.getSuperclass() != null) {
                base = base.getSuperclass();
            }
            return new JdkCollection(type, base);
        }
    };

    private final Class<?> base;
    private final boolean isSubclass;
    private final boolean isDirect;
    /** Of a wrapper, what it wraps. Of a {@code TreeSet}, its map, which compares if it is part of another. */
    private final Field inner;
    private final Map<String, MethodHandle> superMethods = new HashMap<>();

    private JdkCollection(Class<?> type, Class<?> base) {
        this.base = base;
        isSubclass = type != base;
        isDirect = DIRECT.matcher(base.getName()).matches();
        boolean hasInner = base == TreeSet.class || WRAPPER.matcher(base.getName()).matches();
        inner = hasInner ? Fields.named(base, base == TreeSet.class || Map.class.isAssignableFrom(base) ? "m" : "c") : null;
    }

    /** The collection or map that has its items, or null if they cannot be read safely. */
    static Object unwrap(Object object) {
        if (!(object instanceof Collection || object instanceof Map)) {
            return null;
        }
        JdkCollection kind = BY_CLASS.get(object.getClass());
        if (kind.inner == null) {
            return kind.isDirect ? object : null;
        }
        Object inner = Fields.read(kind.inner, object);
        if (kind.base == TreeSet.class) {
            return inner.getClass() == TreeMap.class ? object : null;
        }
        return unwrap(inner);
    }

    static int size(Object unwrapped) {
        JdkCollection kind = BY_CLASS.get(unwrapped.getClass());
        if (kind.isSubclass) {
            return (int) kind.callSuper(unwrapped, "size", MethodType.methodType(int.class));
        }
        return unwrapped instanceof Map ? ((Map<?, ?>) unwrapped).size() : ((Collection<?>) unwrapped).size();
    }

    /** Over its items, or a map's entries, as they are stored. */
    static Iterator<?> iterator(Object unwrapped) {
        JdkCollection kind = BY_CLASS.get(unwrapped.getClass());
        if (!kind.isSubclass) {
            return (unwrapped instanceof Map ? ((Map<?, ?>) unwrapped).entrySet() : (Collection<?>) unwrapped).iterator();
        }
        if (unwrapped instanceof Map) {
            return ((Set<?>) kind.callSuper(unwrapped, "entrySet", MethodType.methodType(Set.class))).iterator();
        }
        if (unwrapped instanceof LinkedList) { // Its iterator() asks for this, which may be overridden.
            return (Iterator<?>) kind.callSuper(unwrapped, "listIterator",
                    MethodType.methodType(ListIterator.class, int.class), 0);
        }
        return (Iterator<?>) kind.callSuper(unwrapped, "iterator", MethodType.methodType(Iterator.class));
    }

    private Object callSuper(Object receiver, String name, MethodType type, Object... arguments) {
        try {
            MethodHandle method = superMethods.get(name);
            if (method == null) {
                method = MethodHandles.privateLookupIn(base, MethodHandles.lookup()).findSpecial(base, name, type, base);
                superMethods.put(name, method);
            }
            return arguments.length == 0 ? method.invoke(receiver) : method.invoke(receiver, arguments[0]);
        } catch (RuntimeException | Error error) {
            throw error;
        } catch (Throwable error) {
            throw new IllegalStateException(error);
        }
    }
}
