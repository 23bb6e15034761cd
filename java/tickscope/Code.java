package tickscope;

import java.io.DataOutputStream;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.Arrays;

/**
 * The instructions of a method (JVM specification, §4.7.3 and §6.5). No change moves one of them,
 * so jumps, line numbers and stack maps stay right.
 */
final class Code {
    static final int RETURN = 0xb1;
    static final int GETSTATIC = 0xb2;
    static final int INVOKESTATIC = 0xb8;
    static final int INVOKEINTERFACE = 0xb9;
    static final int INVOKEDYNAMIC = 0xba;
    static final int NEW = 0xbb;

    private static final int IINC = 0x84;
    private static final int TABLESWITCH = 0xaa;
    private static final int LOOKUPSWITCH = 0xab;
    private static final int WIDE = 0xc4;
    /** By opcode, 16 to a group. The three whose length varies have 0. */
    private static final String LENGTHS = "1111111111111111" + "2323322222111111" + "1111111111111111"
            + "1111112222211111" + "1111111111111111" + "1111111111111111" + "1111111111111111"
            + "1111111111111111" + "1111311111111111" + "1111111113333333" + "3333333332001111"
            + "1133333335532311" + "3311043355";

    private final int limits;
    private ByteBuffer instructions;
    /** The exception table and the attributes. */
    private final byte[] rest;

    Code(byte[] attribute) {
        ByteBuffer input = ByteBuffer.wrap(attribute);
        limits = input.getInt();
        instructions = ByteBuffer.allocate(input.getInt());
        input.get(instructions.array());
        rest = Arrays.copyOfRange(attribute, input.position(), attribute.length);
    }

    void write(DataOutputStream output) throws IOException {
        output.writeInt(2 * Integer.BYTES + length() + rest.length);
        output.writeInt(limits);
        output.writeInt(length());
        output.write(instructions.array());
        output.write(rest);
    }

    int length() {
        return instructions.capacity();
    }

    int opcode(int at) {
        return instructions.get(at) & 0xff;
    }

    /** The constant that an instruction names. */
    int operand(int at) {
        return instructions.getChar(at + 1);
    }

    void setOperand(int at, int constant) {
        instructions.putChar(at + 1, (char) constant);
    }

    /** Where the following instruction is. */
    int next(int at) {
        int aligned = at + 4 - at % 4;
        switch (opcode(at)) {
            case TABLESWITCH:
                return aligned + 16 + 4 * (instructions.getInt(aligned + 8) - instructions.getInt(aligned + 4));
            case LOOKUPSWITCH:
                return aligned + 8 + 8 * instructions.getInt(aligned + 4);
            case WIDE:
                return at + (opcode(at + 1) == IINC ? 6 : 4);
            default:
                return at + LENGTHS.charAt(opcode(at)) - '0';
        }
    }

    /** Calls a static method with no arguments before the {@code return} at the end, if there is one. */
    void callAtEnd(int method) {
        int last = 0;
        while (next(last) < length()) {
            last = next(last);
        }
        if (opcode(last) == RETURN) {
            ByteBuffer longer = ByteBuffer.allocate(last + 4).put(instructions.array(), 0, last);
            instructions = longer.put((byte) INVOKESTATIC).putChar((char) method).put((byte) RETURN);
        }
    }
}
