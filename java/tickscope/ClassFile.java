package tickscope;

import java.io.ByteArrayOutputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;

/** A class file (JVM specification, §4.1), taken apart only as far as rewriting it needs. */
final class ClassFile {
    private static final int INTERFACE = 0x200;
    private static final int STATIC = 0x8;
    private static final int HEADER_BYTES = 8;

    final ConstantPool pool;
    final List<Method> methods = new ArrayList<>();
    int superclass;
    /** Such as {@code Agent.java}. Null if it does not say. */
    String sourceFile;

    private final byte[] original;
    private final int flagsAt;
    private final int flags;
    private final int thisClass;

    /** A method that has code, and where that code was in the file. */
    static final class Method {
        final String name;
        final String descriptor;
        final boolean isStatic;
        Code code;
        private final int start;
        private final int end;

        private Method(String name, String descriptor, boolean isStatic, Code code, int start, int end) {
            this.name = name;
            this.descriptor = descriptor;
            this.isStatic = isStatic;
            this.code = code;
            this.start = start;
            this.end = end;
        }

        /** Their descriptors, without {@code this}. */
        List<String> parameters() {
            List<String> parameters = new ArrayList<>();
            for (int at = 1, from = 1; descriptor.charAt(at) != ')'; at++) {
                if (descriptor.charAt(at) == 'L') {
                    at = descriptor.indexOf(';', at);
                }
                if (descriptor.charAt(at) != '[') {
                    parameters.add(descriptor.substring(from, at + 1));
                    from = at + 1;
                }
            }
            return parameters;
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
        for (int attributes = input.getChar(); attributes > 0; attributes--) {
            boolean isSource = pool.text(input.getChar()).equals("SourceFile");
            int length = input.getInt();
            if (isSource) {
                sourceFile = pool.text(input.getChar(input.position()));
            }
            input.position(input.position() + length);
        }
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
            boolean isStatic = (input.getChar() & STATIC) != 0;
            String name = pool.text(input.getChar());
            String descriptor = pool.text(input.getChar());
            for (int attributes = input.getChar(); attributes > 0; attributes--) {
                boolean isCode = pool.text(input.getChar()).equals("Code");
                int start = input.position();
                byte[] attribute = new byte[input.getInt()];
                input.get(attribute);
                if (isCode) {
                    methods.add(new Method(name, descriptor, isStatic, new Code(attribute), start, input.position()));
                }
            }
        }
    }
}
