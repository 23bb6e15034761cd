package tickscope;

import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.function.IntPredicate;

/** The instructions from one that is jumped back to, up to the last that jumps back. */
final class Loop {
    final int head;
    private int end;

    private Loop(int head, int end) {
        this.head = head;
        this.end = end;
    }

    /** A loop comes before those inside it. */
    static List<Loop> allIn(Code code) {
        TreeMap<Integer, Loop> byHead = new TreeMap<>();
        for (int at = 0; at < code.length(); at = code.next(at)) {
            for (int target : code.targets(at)) {
                if (target <= at) {
                    byHead.put(target, new Loop(target, code.next(at)));
                }
            }
        }
        List<Loop> loops = new ArrayList<>(byHead.values());
        for (Loop outer : loops) {
            for (Loop inner : loops) {
                if (outer.contains(inner.head)) { // Its way back may be the inner one's way out.
                    outer.end = Math.max(outer.end, inner.end);
                }
            }
        }
        return loops;
    }

    boolean contains(int at) {
        return head <= at && at < end;
    }

    /** Whether another is inside it. */
    boolean isAround(Loop other) {
        return other != this && contains(other.head);
    }

    /** Whether any of its instructions is like this. */
    boolean has(Code code, IntPredicate test) {
        for (int at = head; at < end; at = code.next(at)) {
            if (test.test(at)) {
                return true;
            }
        }
        return false;
    }

    /** The places outside it that it goes on to. */
    Set<Integer> exits(Code code, CodeTables tables) {
        Set<Integer> places = new TreeSet<>();
        for (int at = head; at < end; at = code.next(at)) {
            for (int target : code.targets(at)) {
                places.add(target);
            }
            if (code.next(at) == end && end < code.length() && code.opcode(at) != Code.GOTO) {
                places.add(end);
            }
        }
        for (CodeTables.Handler handler : tables.handlers) {
            if (handler.start < end && head < handler.end) {
                places.add(handler.target);
            }
        }
        places.removeIf(this::contains);
        return places;
    }

    /** Eclipse's compiler puts the condition last, and begins with a jump to it. Otherwise -1. */
    int jumpIn(Code code) {
        for (int at = 0; at < head; at = code.next(at)) {
            if (code.next(at) == head && code.opcode(at) == Code.GOTO && contains(code.targets(at)[0])) {
                return at;
            }
        }
        return -1;
    }
}
