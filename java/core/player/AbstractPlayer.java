package core.player;

/** The base class of an agent for one-player games. */
public abstract class AbstractPlayer extends Player {}
