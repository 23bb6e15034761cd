package tickscope;

import java.io.DataOutputStream;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.Arrays;

/**
 * The instructions of a method (JVM specification, §4.7.3 and §6.5). No change here moves one of
 * them, so jumps, line numbers and stack maps stay right. {@link Insertions} makes room for more.
 */
final class Code {
    static final int SIPUSH = 0x11;
    static final int ILOAD = 0x15;
    static final int ISTORE = 0x36;
    static final int DUP = 0x59;
    static final int DUP_X1 = 0x5a;
    static final int DUP_X2 = 0x5b;
    static final int DUP2 = 0x5c;
    static final int IINC = 0x84;
    static final int GOTO = 0xa7;
    static final int JSR = 0xa8;
    static final int TABLESWITCH = 0xaa;
    static final int LOOKUPSWITCH = 0xab;
    static final int IRETURN = 0xac;
    static final int RETURN = 0xb1;
    static final int GETSTATIC = 0xb2;
    static final int INVOKEVIRTUAL = 0xb6;
    static final int INVOKESPECIAL = 0xb7;
    static final int INVOKESTATIC = 0xb8;
    static final int INVOKEINTERFACE = 0xb9;
    static final int INVOKEDYNAMIC = 0xba;
    static final int NEW = 0xbb;
    static final int WIDE = 0xc4;
    static final int GOTO_W = 0xc8;
    /** The types of the five loads from ILOAD on, and of the five stores, as descriptors begin. */
    static final String SLOT_TYPES = "IJFDL";

    private static final int ILOAD_0 = 0x1a;
    private static final int IALOAD = 0x2e;
    private static final int AALOAD = 0x32;
    private static final int ISTORE_0 = 0x3b;
    private static final int ASTORE_3 = 0x4e;
    private static final int IFEQ = 0x99;
    private static final int ATHROW = 0xbf;
    private static final int IFNULL = 0xc6;
    private static final int IFNONNULL = 0xc7;
    /** By opcode, 16 to a group. The three whose length varies have 0. */
    private static final String LENGTHS = "1111111111111111" + "2323322222111111" + "1111111111111111"
            + "1111112222211111" + "1111111111111111" + "1111111111111111" + "1111111111111111"
            + "1111111111111111" + "1111311111111111" + "1111111113333333" + "3333333332001111"
            + "1133333335532311" + "3311043355";

    final int maxStack;
    final int maxLocals;
    private ByteBuffer instructions;
    /** The exception table and the attributes. */
    final byte[] rest;

    Code(byte[] attribute) {
        ByteBuffer input = ByteBuffer.wrap(attribute);
        maxStack = input.getChar();
        maxLocals = input.getChar();
        instructions = ByteBuffer.allocate(input.getInt());
        input.get(instructions.array());
        rest = Arrays.copyOfRange(attribute, input.position(), attribute.length);
    }

    void write(DataOutputStream output) throws IOException {
        output.writeInt(2 * Integer.BYTES + length() + rest.length);
        output.writeShort(maxStack);
        output.writeShort(maxLocals);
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

    /** A view of an instruction's bytes. */
    ByteBuffer instruction(int at) {
        return instructions.duplicate().limit(next(at)).position(at);
    }

    boolean isSwitch(int at) {
        return opcode(at) == TABLESWITCH || opcode(at) == LOOKUPSWITCH;
    }

    boolean isReturn(int at) {
        return opcode(at) >= IRETURN && opcode(at) <= RETURN;
    }

    boolean leavesMethod(int at) {
        return isReturn(at) || opcode(at) == ATHROW;
    }

    /** Whether it calls a method that its operand names. */
    boolean isCall(int at) {
        return opcode(at) >= INVOKEVIRTUAL && opcode(at) <= INVOKEINTERFACE;
    }

    /** Where an instruction may jump. Of a switch, the default and then the cases. */
    int[] targets(int at) {
        int opcode = opcode(at);
        if ((opcode >= IFEQ && opcode <= JSR) || opcode == IFNULL || opcode == IFNONNULL) {
            return new int[] {at + instructions.getShort(at + 1)};
        }
        if (!isSwitch(at)) {
            return new int[0];
        }
        int aligned = at + 4 - at % 4;
        int stride = opcode == TABLESWITCH ? 4 : 8;
        int[] targets = new int[1 + (next(at) - aligned - 12 + stride - 4) / stride];
        targets[0] = at + instructions.getInt(aligned);
        for (int i = 1; i < targets.length; i++) {
            targets[i] = at + instructions.getInt(aligned + 12 + stride * (i - 1));
        }
        return targets;
    }

    /** Whether it reads an item of an array of objects, ints or longs. */
    boolean readsArray(int at) {
        return opcode(at) == IALOAD || opcode(at) == IALOAD + 1 || opcode(at) == AALOAD;
    }

    /** The slot of the int that an instruction loads, or -1. */
    int loadedInt(int at) {
        if (opcode(at) == ILOAD) {
            return instructions.get(at + 1) & 0xff;
        }
        return opcode(at) >= ILOAD_0 && opcode(at) <= ILOAD_0 + 3 ? opcode(at) - ILOAD_0 : -1;
    }

    /** Which of {@link #SLOT_TYPES} an instruction writes to a local variable, or 0. */
    char storedType(int at) {
        int opcode = opcode(opcode(at) == WIDE ? at + 1 : at);
        if (opcode >= ISTORE && opcode <= ASTORE_3) {
            return SLOT_TYPES.charAt(opcode < ISTORE_0 ? opcode - ISTORE : (opcode - ISTORE_0) / 4);
        }
        return opcode == IINC ? 'I' : 0;
    }

    int storedSlot(int at) {
        if (opcode(at) == WIDE) {
            return operand(at + 1);
        }
        return next(at) == at + 1 ? (opcode(at) - ISTORE_0) % 4 : instructions.get(at + 1) & 0xff;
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
