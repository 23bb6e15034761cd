package tickscope;

import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;

/** The tables after a method's instructions, which name places among them (JVM specification, §4.7). */
final class CodeTables {
    /** An entry of the exception table. */
    static final class Handler {
        final int start;
        final int end;
        final int target;
        /** 0 for {@code finally} and {@code synchronized}. */
        final int type;

        private Handler(ByteBuffer input) {
            start = input.getChar();
            end = input.getChar();
            target = input.getChar();
            type = input.getChar();
        }
    }

    /** Where a slot holds a variable of the source. Its name and its descriptor are constants. */
    static final class Scope {
        final int start;
        final int end;
        final int name;
        final int descriptor;
        final int slot;

        private Scope(ByteBuffer input) {
            start = input.getChar();
            end = start + input.getChar();
            name = input.getChar();
            descriptor = input.getChar();
            slot = input.getChar();
        }

        /** A variable has several scopes if it is not set on every way through its block. */
        boolean isOf(Scope other) {
            return name == other.name && descriptor == other.descriptor && slot == other.slot;
        }
    }

    final List<Handler> handlers = new ArrayList<>();
    final List<Scope> scopes = new ArrayList<>();
    /** By the place of their first instruction. */
    final TreeMap<Integer, Integer> lines = new TreeMap<>();
    final StackMap stackMap = new StackMap();

    CodeTables(ClassFile file, ClassFile.Method method) {
        ByteBuffer input = ByteBuffer.wrap(method.code.rest);
        for (int count = input.getChar(); count > 0; count--) {
            handlers.add(new Handler(input));
        }
        for (int attributes = input.getChar(); attributes > 0; attributes--) {
            String name = file.pool.text(input.getChar());
            int length = input.getInt();
            int end = input.position() + length;
            if (name.equals("LineNumberTable")) {
                for (int count = input.getChar(); count > 0; count--) {
                    lines.put((int) input.getChar(), (int) input.getChar());
                }
            } else if (name.equals("LocalVariableTable")) {
                for (int count = input.getChar(); count > 0; count--) {
                    scopes.add(new Scope(input));
                }
            } else if (name.equals("StackMapTable")) {
                stackMap.read(input, file, method);
            }
            input.position(end);
        }
    }

    /** 0 if it is not known. */
    int lineAt(int at) {
        Map.Entry<Integer, Integer> entry = lines.floorEntry(at);
        return entry == null ? 0 : entry.getValue();
    }

    /** Those with an instruction inside it. */
    Set<Integer> linesOf(Scope scope) {
        Set<Integer> inside = new HashSet<>(lines.subMap(scope.start, scope.end).values());
        inside.add(lineAt(scope.start));
        return inside;
    }

    /** Null if the slot holds no named variable there. */
    Scope scopeAt(int at, int slot) {
        for (Scope scope : scopes) {
            if (scope.slot == slot && scope.start <= at && at < scope.end) {
                return scope;
            }
        }
        return null;
    }
}
