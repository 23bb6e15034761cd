package tickscope;

import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.DataInputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;

/** The constants of a class file (JVM specification, §4.4). */
final class ConstantPool {
    private static final int UTF8 = 1;
    private static final int LONG = 5;
    private static final int DOUBLE = 6;
    private static final int CLASS = 7;
    private static final int METHOD = 10;
    private static final int NAME_AND_TYPE = 12;
    /** By tag, the bytes that follow it. */
    private static final int[] SIZES = {0, 0, 0, 4, 4, 8, 8, 2, 2, 4, 4, 4, 4, 0, 0, 3, 2, 4, 4, 2, 2};

    /** Each with its tag. Entry 0, and the one after a long or a double, are empty. */
    private final List<ByteBuffer> entries = new ArrayList<>();

    ConstantPool(ByteBuffer input) {
        int count = input.getChar();
        entries.add(ByteBuffer.allocate(0));
        while (entries.size() < count) {
            int tag = input.get(input.position());
            byte[] entry = new byte[1 + (tag == UTF8 ? 2 + input.getChar(input.position() + 1) : SIZES[tag])];
            input.get(entry);
            entries.add(ByteBuffer.wrap(entry));
            if (tag == LONG || tag == DOUBLE) {
                entries.add(ByteBuffer.allocate(0));
            }
        }
    }

    void write(DataOutputStream output) throws IOException {
        output.writeShort(entries.size());
        for (ByteBuffer entry : entries) {
            output.write(entry.array());
        }
    }

    int size() {
        return entries.size();
    }

    boolean isMethod(int index) {
        return entries.get(index).capacity() > 0 && entries.get(index).get(0) == METHOD;
    }

    String text(int index) {
        byte[] entry = entries.get(index).array();
        try {
            return new DataInputStream(new ByteArrayInputStream(entry, 1, entry.length - 1)).readUTF();
        } catch (IOException error) {
            throw new UncheckedIOException(error);
        }
    }

    /** Such as {@code java/util/Random}. */
    String className(int index) {
        return text(first(index));
    }

    /** The class of a field or a method. */
    String owner(int member) {
        return className(first(member));
    }

    String name(int member) {
        return text(first(second(member)));
    }

    String descriptor(int member) {
        return text(second(second(member)));
    }

    void setOwner(int member, String className) {
        entries.get(member).putChar(1, (char) addClass(className));
    }

    int addClass(String className) {
        return add(ByteBuffer.allocate(3).put((byte) CLASS).putChar((char) addText(className)));
    }

    int addMethod(String owner, String name, String descriptor) {
        return addPair(METHOD, addClass(owner), addPair(NAME_AND_TYPE, addText(name), addText(descriptor)));
    }

    int addText(String text) {
        ByteArrayOutputStream entry = new ByteArrayOutputStream();
        entry.write(UTF8);
        try {
            new DataOutputStream(entry).writeUTF(text);
        } catch (IOException error) {
            throw new UncheckedIOException(error);
        }
        return add(ByteBuffer.wrap(entry.toByteArray()));
    }

    private int addPair(int tag, int first, int second) {
        return add(ByteBuffer.allocate(5).put((byte) tag).putChar((char) first).putChar((char) second));
    }

    private int add(ByteBuffer entry) {
        entries.add(entry);
        return entries.size() - 1;
    }

    private int first(int index) {
        return entries.get(index).getChar(1);
    }

    private int second(int index) {
        return entries.get(index).getChar(3);
    }
}
