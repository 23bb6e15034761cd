package tickscope;

/** Thrown in place of {@code System.exit}. An agent's {@code catch (Exception e)} lets it pass. */
public final class ExitError extends Error {
    private static final long serialVersionUID = 1;

    ExitError(int status) {
        super("The agent called System.exit(" + status + ").");
    }
}
