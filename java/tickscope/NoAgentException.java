package tickscope;

/** The class that was named is not one that GVGAI could play. */
public final class NoAgentException extends Exception {
    private static final long serialVersionUID = 1;

    public NoAgentException(Class<?> type, String reason) {
        super(type.getName() + " is not an agent: " + reason + ".");
    }
}
