package probed;

/** Names the others, so that they are compiled together. */
public class Agent {
    Class<?>[] all = {Explaining.class, Searches.class, Trapped.class};
}
