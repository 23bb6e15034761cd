package tickscope;

/** The engine's one working state. engine/core/java_bridge.pyx has the other side. */
public final class Engine {
    private Engine() {}

    /** Finds the native methods in the extension module, which Python has loaded already. */
    @SuppressWarnings("restricted")
    public static void link(String library) {
        System.load(library);
    }

    /** The bytes that {@link #save} needs. */
    static native int size();

    static native void save(byte[] memory);

    /** False if memory has run out. */
    static native boolean load(byte[] memory);

    static native void seed(long seed);

    /**
     * Plays a tick, with the action of the state's seat and its opponent's reply, and brings the summary up
     * to date. False if the game has passed a limit.
     */
    static native boolean advance(int action, int reply, long[] summary);

    /** Plays a tick again, which is neither counted nor recorded. */
    static native void replay(int action, int reply);

    static native void summarise(long[] summary);

    /** Those of the last tick, of all players or as the seat's avatar met them. Returns how many. */
    static native int collisions(boolean ofAllPlayers, int[] fields);

    static native int scenerySlots();

    static native void sprites(boolean ofScenery, int[] fields);

    /** Of each sprite's id, type, position, speed and orientation. */
    static native long digest();
}
