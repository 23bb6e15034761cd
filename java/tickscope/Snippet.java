package tickscope;

import java.io.ByteArrayOutputStream;

/** A few instructions with no jump among them. */
final class Snippet extends ByteArrayOutputStream {
    private static final int BIPUSH = 0x10;

    Snippet add(int opcode) {
        write(opcode);
        return this;
    }

    Snippet push(int number) {
        return number <= Byte.MAX_VALUE ? add(BIPUSH).add(number) : add(Code.SIPUSH).addShort(number);
    }

    /** The type is one of {@link Code#SLOT_TYPES}. */
    Snippet load(char type, int slot) {
        return withSlot(Code.ILOAD + Code.SLOT_TYPES.indexOf(type), slot);
    }

    Snippet store(char type, int slot) {
        return withSlot(Code.ISTORE + Code.SLOT_TYPES.indexOf(type), slot);
    }

    Snippet callStatic(int method) {
        return add(Code.INVOKESTATIC).addShort(method);
    }

    private Snippet withSlot(int opcode, int slot) {
        return slot <= 0xff ? add(opcode).add(slot) : add(Code.WIDE).add(opcode).addShort(slot);
    }

    private Snippet addShort(int number) {
        return add(number >> Byte.SIZE).add(number);
    }
}
