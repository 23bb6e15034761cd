package tickscope;

import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;

/** Many values for Python in one array, as MessagePack. A call through JPype for each would be too slow. */
final class Message {
    // The types of extension, as in arena/java/messages.py.
    private static final byte REFERENCE = 0;
    private static final byte ACTION = 1;

    private static final int MAX_TEXT = 10_000;

    private ByteBuffer bytes = ByteBuffer.allocate(4096);

    /** The next values are its items. */
    Message list(int length) {
        room(5).put((byte) 0xdd).putInt(length);
        return this;
    }

    Message nothing() {
        room(1).put((byte) 0xc0);
        return this;
    }

    Message add(boolean value) {
        room(1).put((byte) (value ? 0xc3 : 0xc2));
        return this;
    }

    Message add(long value) {
        room(9).put((byte) 0xd3).putLong(value);
        return this;
    }

    Message add(double value) {
        room(9).put((byte) 0xcb).putDouble(value);
        return this;
    }

    Message add(String text) {
        byte[] encoded = text.substring(0, Math.min(text.length(), MAX_TEXT)).getBytes(StandardCharsets.UTF_8);
        room(5 + encoded.length).put((byte) 0xdb).putInt(encoded.length).put(encoded);
        return this;
    }

    /** One of the actions that can be played is an Action in Python. Any other constant is its name. */
    Message add(Enum<?> constant) {
        if (!isAction(constant) || constant.ordinal() >= Referee.ESCAPE) {
            return add(constant.name());
        }
        room(3).put((byte) 0xd4).put(ACTION).put((byte) constant.ordinal());
        return this;
    }

    Message reference(int id, int shape) {
        room(10).put((byte) 0xd7).put(REFERENCE).putInt(id).putInt(shape);
        return this;
    }

    int size() {
        return bytes.position();
    }

    Message cutTo(int size) {
        bytes.position(size);
        return this;
    }

    byte[] toBytes() {
        return Arrays.copyOf(bytes.array(), size());
    }

    private static boolean isAction(Enum<?> constant) {
        return constant.getDeclaringClass().getName().equals("ontology.Types$ACTIONS");
    }

    private ByteBuffer room(int needed) {
        if (bytes.remaining() < needed) {
            bytes = ByteBuffer.allocate(2 * bytes.capacity() + needed).put(bytes.flip());
        }
        return bytes;
    }
}
