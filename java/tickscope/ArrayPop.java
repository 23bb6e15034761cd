package tickscope;

import java.util.HashSet;
import java.util.Set;

/**
 * The method that takes from a hand-written heap or stack: it has no parameters, reads one array field,
 * lowers one int field by 1, and returns something. {@link ArrayLog} checks the rest as it runs.
 */
final class ArrayPop {
    private static final int ICONST_0 = 0x03;
    private static final int ICONST_1 = 0x04;
    private static final int ISUB = 0x64;
    private static final int GETFIELD = 0xb4;
    private static final int PUTFIELD = 0xb5;

    final String arrayField;
    final String sizeField;
    /** The index of a heap's top, which is 0 or 1. For a stack, -1. */
    final int top;

    private ArrayPop(String arrayField, String sizeField, int top) {
        this.arrayField = arrayField;
        this.sizeField = sizeField;
        this.top = top;
    }

    /** Null if the method is not one. */
    static ArrayPop of(ClassFile file, ClassFile.Method method) {
        if (method.isStatic || !method.descriptor.matches("\\(\\)[IL\\[].*")) {
            return null;
        }
        Code code = method.code;
        Set<String> arrays = new HashSet<>();
        Set<String> sizes = new HashSet<>();
        int top = -1;
        for (int at = 0; code.next(at) < code.length(); at = code.next(at)) {
            int next = code.next(at);
            if (isOwnField(at, GETFIELD, "[", file, code)) {
                arrays.add(file.pool.name(code.operand(at)));
                boolean isConstant = code.opcode(next) == ICONST_0 || code.opcode(next) == ICONST_1;
                top = top < 0 && isConstant && code.readsArray(code.next(next)) ? code.opcode(next) - ICONST_0 : top;
            } else if (code.opcode(at) == ICONST_1 && code.opcode(next) == ISUB) {
                int put = code.next(code.opcode(code.next(next)) == Code.DUP_X1 ? code.next(next) : next);
                if (isOwnField(put, PUTFIELD, "I", file, code)) {
                    sizes.add(file.pool.name(code.operand(put)));
                }
            }
        }
        boolean isPlain = arrays.size() == 1 && sizes.size() == 1;
        return isPlain ? new ArrayPop(arrays.iterator().next(), sizes.iterator().next(), top) : null;
    }

    private static boolean isOwnField(int at, int opcode, String type, ClassFile file, Code code) {
        return code.opcode(at) == opcode
                && file.pool.owner(code.operand(at)).equals(file.name())
                && file.pool.descriptor(code.operand(at)).startsWith(type);
    }
}
