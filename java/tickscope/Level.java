package tickscope;

import java.util.stream.IntStream;

/** What is the same in every state of a level, as one player sees it. */
public final class Level implements Immutable {
    public final int columns;
    public final int rows;
    public final int blockSize;
    public final int maxTicks;
    public final int players;
    public final int seat;
    /** The types, in the order in which a tick updates them. */
    public final int[] updateOrder;
    /** The others, which have subtypes. A rule may still make sprites of them. */
    public final int[] neverUpdated;
    /** For each resource, the type whose number it goes by. */
    public final int[] resourceTypes;
    /** For each type, the actions of its avatar. */
    public final int[][] actions;
    public final int[][] actionsWithNil;
    public final boolean[] isHidden;
    public final boolean[] isScenery;
    public final Sprites scenery;

    /** The engine's working state must be one of this level. */
    public Level(
            int columns,
            int rows,
            int blockSize,
            int maxTicks,
            int players,
            int seat,
            int[] updateOrder,
            int[] resourceTypes,
            int[][] actions,
            int[][] actionsWithNil,
            boolean[] isHidden,
            boolean[] isScenery) {
        this.columns = columns;
        this.rows = rows;
        this.blockSize = blockSize;
        this.maxTicks = maxTicks;
        this.players = players;
        this.seat = seat;
        this.updateOrder = updateOrder;
        neverUpdated = IntStream.range(0, actions.length)
                .filter(type -> IntStream.of(updateOrder).noneMatch(updated -> updated == type))
                .toArray();
        this.resourceTypes = resourceTypes;
        this.actions = actions;
        this.actionsWithNil = actionsWithNil;
        this.isHidden = isHidden;
        this.isScenery = isScenery;
        scenery = Sprites.read(true, typeCount(), Engine.scenerySlots());
    }

    public int typeCount() {
        return actions.length;
    }
}
