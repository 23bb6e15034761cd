package tickscope;

/** A state's memory, which all its copies share. */
final class SavedState implements Immutable {
    private final byte[] memory = new byte[Engine.size()];
    final Summary summary;
    /** Read when first needed. */
    Sprites sprites;

    /** Saves the engine's working state. */
    SavedState(Summary summary, Sprites sprites) {
        Engine.save(memory);
        this.summary = summary;
        this.sprites = sprites;
    }

    void load() {
        if (!Engine.load(memory)) {
            throw new OutOfMemoryError("The engine has no room for a state.");
        }
    }

    @Override
    public int bytes() {
        return memory.length;
    }
}
