package tickscope;

import java.io.ByteArrayOutputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;

/** A class file (JVM specification, §4.1), taken apart only as far as {@link Rewriter} needs. */
final class ClassFile {
    private static final int INTERFACE = 0x200;
    private static final int HEADER_BYTES = 8;

    final ConstantPool pool;
    final List<Method> methods = new ArrayList<>();
    int superclass;

    private final byte[] original;
    private final int flagsAt;
    private final int flags;
    private final int thisClass;

    /** A method that has code, and where that code was in the file. */
    static final class Method {
        final String name;
        final Code code;
        private final int start;
        private final int end;

        private Method(String name, Code code, int start, int end) {
            this.name = name;
            this.code = code;
            this.start = start;
            this.end = end;
        }
    }

    ClassFile(byte[] bytes) {
        original = bytes;
        ByteBuffer input = ByteBuffer.wrap(bytes).position(HEADER_BYTES);
        pool = new ConstantPool(input);
        flagsAt = input.position();
        flags = input.getChar();
        thisClass = input.getChar();
        superclass = input.getChar();
        int interfaces = input.getChar();
        input.position(input.position() + Character.BYTES * interfaces);
        readMembers(input); // The fields, and then the methods.
        readMembers(input);
    }

    String name() {
        return pool.className(thisClass);
    }

    boolean isInterface() {
        return (flags & INTERFACE) != 0;
    }

    byte[] toBytes() throws IOException {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        DataOutputStream output = new DataOutputStream(bytes);
        output.write(original, 0, HEADER_BYTES);
        pool.write(output);
        output.writeShort(flags);
        output.writeShort(thisClass);
        output.writeShort(superclass);
        int copied = flagsAt + 3 * Character.BYTES;
        for (Method method : methods) {
            output.write(original, copied, method.start - copied);
            method.code.write(output);
            copied = method.end;
        }
        output.write(original, copied, original.length - copied);
        return bytes.toByteArray();
    }

    private void readMembers(ByteBuffer input) {
        for (int members = input.getChar(); members > 0; members--) {
            input.getChar(); // Its flags.
            String name = pool.text(input.getChar());
            input.getChar(); // Its descriptor.
            for (int attributes = input.getChar(); attributes > 0; attributes--) {
                boolean isCode = pool.text(input.getChar()).equals("Code");
                int start = input.position();
                byte[] attribute = new byte[input.getInt()];
                input.get(attribute);
                if (isCode) {
                    methods.add(new Method(name, new Code(attribute), start, input.position()));
                }
            }
        }
    }
}
