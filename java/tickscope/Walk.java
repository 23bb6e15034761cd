package tickscope;

import java.nio.ByteBuffer;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/**
 * A queue whose items stay in it, and are passed by an index: {@code while (head < tail)} over arrays,
 * which may be rings, or {@code while (head < queue.size())} over a list, in a loop that adds to it.
 */
final class Walk {
    private static final int ICONST_1 = 0x04;
    private static final int IADD = 0x60;
    private static final int IREM = 0x70;
    private static final int IAND = 0x7e;
    private static final int MAX_WRAPPING = 5; // Instructions, as in {@code % this.items.length}.

    /**
     * The instructions that read the next item, with the array or list and the index on the stack.
     * There are several if its parts are in arrays of their own.
     */
    final List<Integer> reads;
    /** The variable that says where an array's items end. For a list, -1. */
    final int tailSlot;

    private Walk(List<Integer> reads, int tailSlot) {
        this.reads = reads;
        this.tailSlot = tailSlot;
    }

    /** Null if the loop is not one. */
    static Walk of(Loop loop, Code code, ConstantPool pool) {
        int headSlot = code.loadedInt(loop.head);
        if (headSlot < 0 || !increments(loop, code, headSlot)) {
            return null;
        }
        int tailSlot = code.loadedInt(code.next(loop.head));
        Map<ByteBuffer, Integer> reads = new LinkedHashMap<>();
        for (int at = loop.head; loop.contains(code.next(at)); at = code.next(at)) {
            int read = readBy(code.next(at), headSlot, code);
            if (read >= 0 && (tailSlot < 0 ? isCall(read, "get", code, pool) : code.readsArray(read))) {
                reads.putIfAbsent(code.instruction(at), read);
            }
        }
        if (reads.isEmpty() || (tailSlot < 0 && reads.size() > 1)) {
            return null;
        }
        ByteBuffer queue = reads.keySet().iterator().next();
        boolean grows = tailSlot < 0 ? adds(loop, code, pool, queue, headSlot) : increments(loop, code, tailSlot);
        return grows ? new Walk(List.copyOf(reads.values()), tailSlot) : null;
    }

    /** The instruction after {@code head}, {@code head++} or {@code head++ % size}, if that is here. Otherwise -1. */
    private static int readBy(int at, int headSlot, Code code) {
        if (code.loadedInt(at) != headSlot) {
            return -1;
        }
        int after = code.opcode(code.next(at)) == Code.IINC ? code.next(code.next(at)) : code.next(at);
        int end = after;
        for (int i = 0; i < MAX_WRAPPING && code.next(end) < code.length(); i++, end = code.next(end)) {
            if (code.readsArray(end) || code.isCall(end)) {
                break;
            } else if (code.opcode(end) == IREM || code.opcode(end) == IAND) {
                return code.next(end);
            }
        }
        return after;
    }

    /** By {@code index++}, or by {@code index = (index + 1) % size}. */
    private static boolean increments(Loop loop, Code code, int slot) {
        boolean addsOne = false;
        for (int at = loop.head; loop.contains(code.next(at)); at = code.next(at)) {
            int next = code.next(at);
            if (code.opcode(at) == Code.IINC && code.storedSlot(at) == slot && (byte) code.operand(at) == 1) {
                return true;
            } else if (code.storedType(at) != 0) {
                if (addsOne && code.storedSlot(at) == slot) {
                    return true;
                }
                addsOne = false;
            }
            addsOne |= code.loadedInt(at) == slot && code.opcode(next) == ICONST_1 && code.opcode(code.next(next)) == IADD;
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
