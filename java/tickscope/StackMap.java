package tickscope;

import java.io.DataOutputStream;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;
import java.util.function.IntUnaryOperator;

/**
 * The types that the verifier is told at each place that is jumped to (JVM specification, §4.7.4).
 * A type is its tag, with its constant or its place in the bits above.
 */
final class StackMap {
    private static final int TOP = 0;
    private static final int INTEGER = 1;
    private static final int FLOAT = 2;
    private static final int DOUBLE = 3;
    private static final int LONG = 4;
    private static final int UNINITIALISED_THIS = 6;
    private static final int OBJECT = 7;
    private static final int UNINITIALISED = 8;

    // The first kind of frame of each form.
    private static final int ONE_ITEM = 64;
    private static final int RESERVED = 128;
    private static final int ONE_ITEM_EXTENDED = 247;
    private static final int SAME_EXTENDED = 251;
    private static final int FULL = 255;

    static final class Frame {
        final int at;
        private final List<Integer> locals;
        private final List<Integer> stack;

        private Frame(int at, List<Integer> locals, List<Integer> stack) {
            this.at = at;
            this.locals = locals;
            this.stack = stack;
        }

        /** In full, with one more local variable, of a class. {@code moved} says where each instruction now is. */
        void write(DataOutputStream output, int distance, int slot, int className, IntUnaryOperator moved)
                throws IOException {
            List<Integer> longer = new ArrayList<>(locals);
            int used = 0;
            for (int type : locals) {
                used += slotsOf(type);
            }
            for (; used < slot; used++) {
                longer.add(TOP);
            }
            longer.add(object(className));
            output.writeByte(FULL);
            output.writeShort(distance);
            writeTypes(output, longer, moved);
            writeTypes(output, stack, moved);
        }
    }

    final List<Frame> frames = new ArrayList<>();

    void read(ByteBuffer input, ClassFile file, ClassFile.Method method) {
        List<Integer> locals = parametersOf(file, method);
        int at = -1;
        for (int count = input.getChar(); count > 0; count--) {
            int kind = input.get() & 0xff;
            at += 1 + (kind < RESERVED ? kind % ONE_ITEM : input.getChar());
            List<Integer> stack = List.of();
            if (kind == FULL) {
                locals = readTypes(input, input.getChar());
                stack = readTypes(input, input.getChar());
            } else if (kind >= SAME_EXTENDED) {
                locals = new ArrayList<>(locals);
                locals.addAll(readTypes(input, kind - SAME_EXTENDED));
            } else if (kind > ONE_ITEM_EXTENDED) {
                locals = new ArrayList<>(locals.subList(0, locals.size() - (SAME_EXTENDED - kind)));
            } else if (kind >= ONE_ITEM) {
                stack = readTypes(input, 1);
            }
            frames.add(new Frame(at, locals, stack));
        }
    }

    /** Whether the verifier lets a slot be read at a place that is jumped to. */
    boolean isSet(int at, int slot) {
        for (Frame frame : frames) {
            for (int i = 0, used = 0; frame.at == at && i < frame.locals.size(); i++) {
                int type = frame.locals.get(i);
                if (used == slot) {
                    return type != TOP;
                }
                used += slotsOf(type);
            }
        }
        return false;
    }

    /** Whether a local variable ever holds an object whose constructor has yet to be called. */
    boolean hasUninitialisedLocal() {
        for (Frame frame : frames) {
            for (int i = 0; i < frame.locals.size(); i++) {
                int tag = frame.locals.get(i) & 0xff;
                if (tag == UNINITIALISED || (tag == UNINITIALISED_THIS && i > 0)) {
                    return true;
                }
            }
        }
        return false;
    }

    private static List<Integer> parametersOf(ClassFile file, ClassFile.Method method) {
        List<Integer> types = new ArrayList<>();
        if (!method.isStatic) {
            types.add(method.name.equals("<init>") ? UNINITIALISED_THIS : object(file.pool.addClass(file.name())));
        }
        for (String parameter : method.parameters()) {
            types.add(typeOf(parameter, file.pool));
        }
        return types;
    }

    private static int typeOf(String descriptor, ConstantPool pool) {
        switch (descriptor.charAt(0)) {
            case 'L':
                return object(pool.addClass(descriptor.substring(1, descriptor.length() - 1)));
            case '[':
                return object(pool.addClass(descriptor));
            case 'F':
                return FLOAT;
            case 'D':
                return DOUBLE;
            case 'J':
                return LONG;
            default:
                return INTEGER;
        }
    }

    private static int slotsOf(int type) {
        return type == LONG || type == DOUBLE ? 2 : 1;
    }

    private static int object(int className) {
        return OBJECT | className << Byte.SIZE;
    }

    private static List<Integer> readTypes(ByteBuffer input, int count) {
        List<Integer> types = new ArrayList<>();
        while (types.size() < count) {
            int tag = input.get();
            types.add(tag < OBJECT ? tag : tag | input.getChar() << Byte.SIZE);
        }
        return types;
    }

    private static void writeTypes(DataOutputStream output, List<Integer> types, IntUnaryOperator moved)
            throws IOException {
        output.writeShort(types.size());
        for (int type : types) {
            int tag = type & 0xff;
            output.writeByte(tag);
            if (tag >= OBJECT) {
                output.writeShort(tag == OBJECT ? type >> Byte.SIZE : moved.applyAsInt(type >> Byte.SIZE));
            }
        }
    }
}
