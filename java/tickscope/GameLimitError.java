package tickscope;

/** A simulation has passed one of the engine's limits. The engine keeps the reason. */
public final class GameLimitError extends Error {
    private static final long serialVersionUID = 1;
}
