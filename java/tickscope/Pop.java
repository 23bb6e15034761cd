package tickscope;

import java.util.LinkedHashSet;
import java.util.Set;

/**
 * The method that takes from a hand-written heap, stack or queue. It has no parameters and returns
 * something. Its {@link PopLog} checks the rest as it runs.
 */
final class Pop {
    private static final int ICONST_0 = 0x03;
    private static final int ICONST_1 = 0x04;
    private static final int IADD = 0x60;
    private static final int ISUB = 0x64;
    private static final int GETFIELD = 0xb4;
    private static final int PUTFIELD = 0xb5;

    /** The one array that it reads, if any. */
    String arrayField;
    /** The int that it lowers by 1, if any. */
    String sizeField;
    /** The index that it raises by 1, or the first node, which it replaces by the next. Null in a heap. */
    String headField;
    /** Of a node. */
    String nextField;
    boolean returnsNode;
    /** The index of a heap's top, which is 0 or 1. For a stack, -1. */
    int top = -1;

    private Pop() {}

    /** Null if the method is not one. */
    static Pop of(ClassFile file, ClassFile.Method method) {
        if (method.isStatic || !method.descriptor.matches("\\(\\)[IL\\[].*")) {
            return null;
        }
        Code code = method.code;
        Pop pop = new Pop();
        Set<String> arrays = new LinkedHashSet<>();
        Set<String> lowered = new LinkedHashSet<>();
        Set<String> raised = new LinkedHashSet<>();
        boolean addsOne = false;
        for (int at = 0; code.next(at) < code.length(); at = code.next(at)) {
            int next = code.next(at);
            if (isOwnField(at, GETFIELD, "[", file, code)) {
                arrays.add(file.pool.name(code.operand(at)));
                boolean isConstant = code.opcode(next) == ICONST_0 || code.opcode(next) == ICONST_1;
                if (pop.top < 0 && isConstant && code.readsArray(code.next(next))) {
                    pop.top = code.opcode(next) - ICONST_0;
                }
            } else if (code.opcode(at) == ICONST_1 && code.opcode(next) == ISUB) {
                int put = code.next(code.opcode(code.next(next)) == Code.DUP_X1 ? code.next(next) : next);
                if (isOwnField(put, PUTFIELD, "I", file, code)) {
                    lowered.add(file.pool.name(code.operand(put)));
                }
            } else if (code.opcode(at) == ICONST_1 && code.opcode(next) == IADD) {
                addsOne = true;
            } else if (code.opcode(at) == PUTFIELD || code.storedType(at) != 0) {
                if (addsOne && isOwnField(at, PUTFIELD, "I", file, code)) {
                    raised.add(file.pool.name(code.operand(at)));
                }
                addsOne = false;
            } else if (pop.nextField == null && followsLink(at, file, code)) {
                pop.nextField = file.pool.name(code.operand(at));
                pop.headField = file.pool.name(code.operand(next));
                pop.returnsNode = method.descriptor.endsWith(file.pool.descriptor(code.operand(at)));
            }
        }
        if (arrays.isEmpty() && pop.nextField != null) {
            return pop;
        }
        pop.nextField = null;
        pop.arrayField = onlyOf(arrays);
        pop.sizeField = onlyOf(lowered);
        pop.headField = pop.top < 0 ? onlyOf(raised) : null;
        return pop.arrayField != null && (pop.sizeField != null || pop.headField != null) ? pop : null;
    }

    private static String onlyOf(Set<String> names) {
        return names.size() == 1 ? names.iterator().next() : null;
    }

    /** As in {@code head = head.next}. */
    private static boolean followsLink(int at, ClassFile file, Code code) {
        if (code.opcode(at) != GETFIELD) {
            return false;
        }
        String node = "L" + file.pool.owner(code.operand(at)) + ";";
        return file.pool.descriptor(code.operand(at)).equals(node) && isOwnField(code.next(at), PUTFIELD, node, file, code);
    }

    private static boolean isOwnField(int at, int opcode, String type, ClassFile file, Code code) {
        return code.opcode(at) == opcode
                && file.pool.owner(code.operand(at)).equals(file.name())
                && file.pool.descriptor(code.operand(at)).startsWith(type);
    }
}
