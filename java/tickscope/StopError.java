package tickscope;

/** Ends a decision at a stop. An agent's {@code catch (Exception e)} lets it pass. */
final class StopError extends Error {
    private static final long serialVersionUID = 1;

    StopError() {
        super("The decision was stopped to be looked at.", null, false, false);
    }
}
