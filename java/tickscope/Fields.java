package tickscope;

import java.lang.reflect.Array;
import java.lang.reflect.Field;
import java.lang.reflect.Modifier;
import java.util.ArrayList;
import java.util.List;

/** The fields of a class that reflection may read. */
final class Fields {
    private static final ClassValue<Fields> BY_CLASS = new ClassValue<>() {
        @Override
        protected Fields computeValue(Class<?> type) {
            return new Fields(type);
        }
    };

    /** Those of an instance, with the inherited ones first. */
    final List<Field> changeable = new ArrayList<>();
    final List<Field> finalReferences = new ArrayList<>();
    final List<Field> changeableStatics = new ArrayList<>();
    final List<Field> finalStaticReferences = new ArrayList<>();

    private Fields(Class<?> type) {
        if (type.getSuperclass() != null) {
            changeable.addAll(of(type.getSuperclass()).changeable);
            finalReferences.addAll(of(type.getSuperclass()).finalReferences);
        }
        for (Field field : type.getDeclaredFields()) {
            boolean isStatic = Modifier.isStatic(field.getModifiers());
            if (!isOpen(type) || !field.trySetAccessible()) {
                continue;
            }
            if (!Modifier.isFinal(field.getModifiers())) {
                (isStatic ? changeableStatics : changeable).add(field);
            } else if (!field.getType().isPrimitive()) {
                (isStatic ? finalStaticReferences : finalReferences).add(field);
            }
        }
    }

    static Fields of(Class<?> type) {
        return BY_CLASS.get(type);
    }

    /** Of an instance. It must be a reference, or not final. */
    static Field named(Class<?> type, String name) {
        for (List<Field> fields : List.of(of(type).finalReferences, of(type).changeable)) {
            for (Field field : fields) {
                if (field.getName().equals(name)) {
                    return field;
                }
            }
        }
        throw new IllegalStateException(type.getName() + " has no field " + name);
    }

    /** Those of an instance that its source declares, less final primitives. */
    static List<Field> declared(Class<?> type) {
        List<Field> fields = new ArrayList<>(of(type).changeable);
        fields.addAll(of(type).finalReferences);
        fields.removeIf(field -> field.isSynthetic() || field.getDeclaringClass().getName().startsWith("tickscope."));
        return fields;
    }

    /** A field that has been made accessible. */
    static Object read(Field field, Object owner) {
        try {
            return field.get(owner);
        } catch (IllegalAccessException error) {
            throw new IllegalStateException(error);
        }
    }

    static Object defaultValue(Class<?> type) {
        return Array.get(Array.newInstance(type, 1), 0);
    }

    static boolean isOpen(Class<?> type) {
        return type.getModule().isOpen(type.getPackageName(), Fields.class.getModule());
    }
}
