package tickscope;

import java.nio.ByteBuffer;
import java.util.HashSet;
import java.util.Set;

/**
 * A queue whose items stay in it, and are passed by an index: {@code while (head < tail)} over an
 * array, or {@code while (head < queue.size())} over a list, in a loop that adds to it.
 */
final class Walk {
    /** The instruction that reads the next item, with the array or list and the index on the stack. */
    final int read;
    /** The variable that says where an array's items end. For a list, -1. */
    final int tailSlot;

    private Walk(int read, int tailSlot) {
        this.read = read;
        this.tailSlot = tailSlot;
    }

    /** Null if the loop is not one. */
    static Walk of(Loop loop, Code code, ConstantPool pool) {
        int headSlot = code.loadedInt(loop.head);
        if (headSlot < 0 || !increments(loop, code, headSlot)) {
            return null;
        }
        int tailSlot = code.loadedInt(code.next(loop.head));
        Set<ByteBuffer> queues = new HashSet<>();
        int first = -1;
        for (int at = loop.head; loop.contains(code.next(at)); at = code.next(at)) {
            int read = readBy(code.next(at), headSlot, code);
            if (read >= 0 && (tailSlot < 0 ? isCall(read, "get", code, pool) : code.readsArray(read))) {
                queues.add(code.instruction(at));
                first = first < 0 ? read : first;
            }
        }
        if (queues.size() != 1) {
            return null; // One array of columns and another of rows are no list of entries.
        }
        boolean grows = tailSlot < 0 ? adds(loop, code, pool, queues.iterator().next(),
                headSlot) : increments(loop, code, tailSlot);
        return grows ? new Walk(first, tailSlot) : null;
    }

    /** The instruction after {@code head} or {@code head++}, if that is here. Otherwise -1. */
    private static int readBy(int at, int headSlot, Code code) {
        if (code.loadedInt(at) != headSlot) {
            return -1;
        }
        return code.opcode(code.next(at)) == Code.IINC ? code.next(code.next(at)) : code.next(at);
    }

    private static boolean increments(Loop loop, Code code, int slot) {
        for (int at = loop.head; loop.contains(at); at = code.next(at)) {
            if (code.opcode(at) == Code.IINC && code.storedSlot(at) == slot && (byte) code.operand(at) == 1) {
                return true;
            }
        }
        return false;
    }

    /** Whether the list is loaded for more than its size and its next item, and an {@code add} follows. */
    private static boolean adds(Loop loop, Code code, ConstantPool pool, ByteBuffer list, int headSlot) {
        boolean isLoaded = false;
        for (int at = loop.head; loop.contains(at); at = code.next(at)) {
            if (code.instruction(at).equals(list)) {
                int read = readBy(code.next(at), headSlot, code);
                isLoaded |= !isCall(code.next(at), "size", code, pool) && (read < 0 || !isCall(read, "get", code, pool));
            } else if (isLoaded && (isCall(at, "add", code, pool) || isCall(at, "addAll", code, pool))) {
                return true;
            }
        }
        return false;
    }

    private static boolean isCall(int at, String name, Code code, ConstantPool pool) {
        if (!code.isCall(at) || code.opcode(at) == Code.INVOKESTATIC || !pool.name(code.operand(at)).equals(name)) {
            return false;
        }
        return !name.equals("get") || pool.descriptor(code.operand(at)).startsWith("(I)");
    }
}
