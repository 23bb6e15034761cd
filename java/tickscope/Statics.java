package tickscope;

import java.lang.reflect.Field;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * The static fields of one loader's classes.
 *
 * <p>Java initialises a class once, when it is first used. To go back to a time before that, its
 * fields get the values that they had just after. That is only the same if the initialiser neither
 * reads nor changes anything else. If it might, there is no way back.
 */
final class Statics {
    /** Those that have no initialiser. */
    private final List<Class<?>> plain = new ArrayList<>();
    private final Set<Class<?>> uninitialised = new HashSet<>();
    private final Set<Class<?>> selfContained = new HashSet<>();
    private final List<Class<?>> initialised = new ArrayList<>();
    private final Map<Class<?>, Snapshot> firstValues = new HashMap<>();

    synchronized void noteLoaded(Class<?> type, ClassFile file) {
        for (ClassFile.Method method : file.methods) {
            if (method.name.equals("<clinit>")) {
                uninitialised.add(type);
                if (type.isSynthetic() || isSelfContained(method.code, file, type.isEnum())) {
                    selfContained.add(type);
                }
                return;
            }
        }
        plain.add(type);
    }

    synchronized void noteInitialised(Class<?> type) {
        long began = Stopwatch.now();
        uninitialised.remove(type);
        initialised.add(type);
        if (type.isEnum()) {
            for (Object constant : type.getEnumConstants()) {
                JdkInternals.setIdentityHash(constant, ((Enum<?>) constant).name().hashCode());
            }
        }
        if (selfContained.contains(type)) {
            firstValues.put(type, Snapshot.of(null, List.of(type), Integer.MAX_VALUE));
        }
        Stopwatch.discountSince(began);
    }

    /** The classes whose fields can be read without running an initialiser. */
    synchronized List<Class<?>> readable() {
        List<Class<?>> types = new ArrayList<>(initialised);
        for (Class<?> type : plain) {
            Class<?> ancestor = type;
            while (ancestor != null && !uninitialised.contains(ancestor)) {
                ancestor = ancestor.getSuperclass();
            }
            if (ancestor == null) {
                types.add(type);
            }
        }
        return types;
    }

    /** Whether all classes but these can be made as if they had not been used. */
    synchronized boolean canResetAllBut(Set<Class<?>> earlier) {
        for (Class<?> type : initialised) {
            if (!earlier.contains(type) && firstValues.get(type) == null) {
                return false;
            }
        }
        return true;
    }

    synchronized void resetAllBut(Set<Class<?>> earlier) throws IllegalAccessException {
        for (Class<?> type : readable()) {
            if (earlier.contains(type)) {
                continue;
            }
            if (firstValues.containsKey(type)) {
                firstValues.get(type).restore();
            } else {
                for (Field field : Fields.of(type).changeableStatics) {
                    field.set(null, Fields.defaultValue(field.getType()));
                }
            }
        }
    }

    private static boolean isSelfContained(Code code, ClassFile file, boolean isEnum) {
        for (int at = 0; at < code.length(); at = code.next(at)) {
            int opcode = code.opcode(at);
            if (opcode < Code.GETSTATIC || opcode > Code.INVOKEINTERFACE) {
                continue;
            }
            String owner = file.pool.owner(code.operand(at));
            boolean isField = !file.pool.descriptor(code.operand(at)).startsWith("(");
            boolean isOwn = owner.equals(file.name()) && (isField || isEnum);
            boolean isConstant = opcode == Code.GETSTATIC && owner.startsWith("ontology/Types");
            boolean isLibrary = owner.startsWith("java/lang/") || owner.startsWith("java/util/");
            boolean isOurs = file.pool.name(code.operand(at)).equals("initialised");
            if (!isOwn && !isConstant && !isLibrary && !isOurs) {
                return false;
            }
        }
        return true;
    }
}
