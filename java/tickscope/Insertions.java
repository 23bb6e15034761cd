package tickscope;

import java.io.ByteArrayOutputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.Map;

/**
 * Puts snippets among a method's instructions, and moves all that names a place to match. The
 * snippets get one local variable of their own, which the prologue must set.
 *
 * <p>Each instruction becomes: {@link #onEntry}, {@link #before}, itself, {@link #after}.
 */
final class Insertions {
    /** What a snippet may put on the operand stack. */
    private static final int EXTRA_STACK = 7;

    final Snippet prologue = new Snippet();
    final int ownSlot;

    private final Code code;
    private final CodeTables tables;
    private final ConstantPool pool;
    // All by an instruction's old place.
    private final Snippet[] onEntry;
    private final Snippet[] before;
    private final Snippet[] after;
    private final int[] entryAt;
    private final int[] beforeAt;
    private final int[] instructionAt;

    Insertions(Code code, CodeTables tables, ConstantPool pool) {
        this.code = code;
        this.tables = tables;
        this.pool = pool;
        ownSlot = code.maxLocals;
        onEntry = new Snippet[code.length()];
        before = new Snippet[code.length()];
        after = new Snippet[code.length()];
        entryAt = new int[code.length() + 1];
        beforeAt = new int[code.length()];
        instructionAt = new int[code.length()];
    }

    /** A jump backwards passes this by, so at the head of a loop it runs only once. */
    Snippet onEntry(int at) {
        return snippet(onEntry, at);
    }

    Snippet before(int at) {
        return snippet(before, at);
    }

    Snippet after(int at) {
        return snippet(after, at);
    }

    /** Null if the method would be too long for its jumps. {@code ownClass} is that of the new variable. */
    Code apply(int ownClass) throws IOException {
        int length = layOut();
        if (length > Short.MAX_VALUE) {
            return null;
        }
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        DataOutputStream output = new DataOutputStream(bytes);
        output.writeShort(code.maxStack + EXTRA_STACK);
        output.writeShort(ownSlot + 1);
        output.writeInt(length);
        prologue.writeTo(output);
        for (int at = 0; at < code.length(); at = code.next(at)) {
            write(onEntry[at], output);
            write(before[at], output);
            writeInstruction(at, output);
            write(after[at], output);
        }
        writeHandlers(output);
        output.writeShort(3);
        writeLines(output);
        writeScopes(output);
        writeStackMap(output, ownClass);
        return new Code(bytes.toByteArray());
    }

    private int layOut() {
        int place = prologue.size();
        for (int at = 0; at < code.length(); at = code.next(at)) {
            entryAt[at] = place;
            beforeAt[at] = entryAt[at] + size(onEntry[at]);
            instructionAt[at] = beforeAt[at] + size(before[at]);
            int morePadding = code.isSwitch(at) ? padding(instructionAt[at]) - padding(at) : 0;
            place = instructionAt[at] + code.next(at) - at + morePadding + size(after[at]);
        }
        entryAt[code.length()] = place;
        return place;
    }

    private void writeInstruction(int at, DataOutputStream output) throws IOException {
        int[] targets = code.targets(at);
        ByteBuffer old = code.instruction(at);
        if (targets.length == 0) {
            output.write(old.array(), at, old.remaining());
            return;
        }
        output.writeByte(old.get());
        if (!code.isSwitch(at)) {
            output.writeShort(jump(at, targets[0]));
            return;
        }
        output.write(new byte[padding(instructionAt[at])]);
        output.writeInt(jump(at, targets[0]));
        old.position(at + 1 + padding(at) + Integer.BYTES);
        boolean isTable = code.opcode(at) == Code.TABLESWITCH;
        output.writeInt(old.getInt()); // The lowest case, or the number of cases.
        if (isTable) {
            output.writeInt(old.getInt());
        }
        for (int i = 1; i < targets.length; i++) {
            if (!isTable) {
                output.writeInt((int) (old.getLong() >> Integer.SIZE));
            }
            output.writeInt(jump(at, targets[i]));
        }
    }

    private int jump(int from, int to) {
        return (to > from ? entryAt[to] : beforeAt[to]) - instructionAt[from];
    }

    /**
     * A {@code catch} leaves out the snippets at its start, or a loop whose body is a {@code try}
     * could never be ended from its head. The JIT needs {@code synchronized} to cover them.
     */
    private void writeHandlers(DataOutputStream output) throws IOException {
        output.writeShort(tables.handlers.size());
        for (CodeTables.Handler handler : tables.handlers) {
            output.writeShort(handler.type == 0 ? entryAt[handler.start] : instructionAt[handler.start]);
            output.writeShort(entryAt[handler.end] - size(after[previous(handler.end)]));
            output.writeShort(entryAt[handler.target]);
            output.writeShort(handler.type);
        }
    }

    private void writeLines(DataOutputStream output) throws IOException {
        output.writeShort(pool.addText("LineNumberTable"));
        output.writeInt(Character.BYTES * (1 + 2 * tables.lines.size()));
        output.writeShort(tables.lines.size());
        for (Map.Entry<Integer, Integer> line : tables.lines.entrySet()) {
            output.writeShort(startOf(line.getKey()));
            output.writeShort(line.getValue());
        }
    }

    private void writeScopes(DataOutputStream output) throws IOException {
        output.writeShort(pool.addText("LocalVariableTable"));
        output.writeInt(Character.BYTES * (1 + 5 * tables.scopes.size()));
        output.writeShort(tables.scopes.size());
        for (CodeTables.Scope scope : tables.scopes) {
            output.writeShort(startOf(scope.start));
            output.writeShort(startOf(scope.end) - startOf(scope.start));
            output.writeShort(scope.name);
            output.writeShort(scope.descriptor);
            output.writeShort(scope.slot);
        }
    }

    private void writeStackMap(DataOutputStream output, int ownClass) throws IOException {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        DataOutputStream frames = new DataOutputStream(bytes);
        int count = 0;
        int previous = -1;
        for (StackMap.Frame frame : tables.stackMap.frames) {
            for (int place : new int[] {entryAt[frame.at], beforeAt[frame.at]}) {
                if (place > previous) {
                    frame.write(frames, place - previous - 1, ownSlot, ownClass, at -> instructionAt[at]);
                    previous = place;
                    count++;
                }
            }
        }
        output.writeShort(pool.addText("StackMapTable"));
        output.writeInt(Character.BYTES + bytes.size());
        output.writeShort(count);
        bytes.writeTo(output);
    }

    /** The prologue belongs to the first line, and has the parameters in scope. */
    private int startOf(int at) {
        return at == 0 ? 0 : entryAt[at];
    }

    /** Only the places of instructions have been laid out, and all of those are after the prologue. */
    private int previous(int at) {
        int previous = at - 1;
        while (entryAt[previous] == 0) {
            previous--;
        }
        return previous;
    }

    private static int padding(int switchAt) {
        return 3 - switchAt % 4;
    }

    private static Snippet snippet(Snippet[] snippets, int at) {
        if (snippets[at] == null) {
            snippets[at] = new Snippet();
        }
        return snippets[at];
    }

    private static int size(Snippet snippet) {
        return snippet == null ? 0 : snippet.size();
    }

    private static void write(Snippet snippet, DataOutputStream output) throws IOException {
        if (snippet != null) {
            snippet.writeTo(output);
        }
    }
}
