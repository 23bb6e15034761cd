package tickscope;

import java.awt.Graphics2D;
import java.util.Map;

/** GVGAI's calls to an agent. Only a class of the agent's own loader can name the types in them. */
public interface Referee {
    /** The number of ACTION_ESCAPE. */
    int ESCAPE = 6;
    /** In place of a number, when {@code act} has returned null. */
    int NULL = -1;
    /** Likewise when {@code act} was not called, since the avatar is dead. */
    int NOT_ASKED = -2;

    void construct(Class<?> agent, Simulation state, int[] lastActions, long milliseconds) throws Throwable;

    /** The number of the action. */
    int act(Simulation state, int[] lastActions, long milliseconds) throws Throwable;

    void result(Simulation state, int[] lastActions, long milliseconds) throws Throwable;

    /** Whether the agent has a {@code draw} of its own. */
    boolean draws() throws Throwable;

    void draw(Graphics2D graphics);

    /** Whether the agent has a public {@code explain()} that returns a map. */
    boolean explains();

    Map<?, ?> explain() throws Throwable;

    /** Null until it has been constructed. */
    Object agent();
}
