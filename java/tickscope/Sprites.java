package tickscope;

import java.util.Arrays;

/** The sprites of one moment, numbered by type and then by age. */
public final class Sprites implements Immutable {
    private static final int FIELDS = 4;

    /** The number of each type's first sprite and the total, and then the sprites' fields. */
    private final int[] data;
    private final int offset;

    private Sprites(int[] data, int offset) {
        this.data = data;
        this.offset = offset;
    }

    static Sprites read(boolean ofScenery, int typeCount, int slots) {
        int[] data = new int[typeCount + 1 + FIELDS * slots];
        Engine.sprites(ofScenery, data);
        return new Sprites(data, typeCount + 1);
    }

    public int first(int type) {
        return data[type];
    }

    public int count(int type) {
        return data[type + 1] - data[type];
    }

    public int id(int sprite) {
        return data[offset + FIELDS * sprite];
    }

    public int x(int sprite) {
        return data[offset + FIELDS * sprite + 1];
    }

    public int y(int sprite) {
        return data[offset + FIELDS * sprite + 2];
    }

    public int category(int sprite) {
        return data[offset + FIELDS * sprite + 3];
    }

    /** Whether both have the same sprites of a type, in the same places. */
    public boolean hasSame(int type, Sprites other) {
        return Arrays.equals(data, start(type), start(type + 1), other.data, other.start(type), other.start(type + 1));
    }

    private int start(int type) {
        return offset + FIELDS * data[type];
    }

    @Override
    public int bytes() {
        return Integer.BYTES * data.length;
    }
}
