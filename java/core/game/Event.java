package core.game;

import tools.Vector2d;

/** A collision of the avatar, or of a sprite that it made (the active one), with another sprite. */
@SuppressWarnings("overrides") // GVGAI's has no hashCode either.
public class Event implements Comparable<Event> {
    public int gameStep;

    /** Whether the active sprite was made by the avatar, rather than being the avatar. */
    public boolean fromAvatar;

    public int activeTypeId;
    public int passiveTypeId;
    public int activeSpriteId;
    public int passiveSpriteId;

    /** Where the active sprite was. */
    public Vector2d position;

    public Event(
            int gameStep,
            boolean fromAvatar,
            int activeTypeId,
            int passiveTypeId,
            int activeSpriteId,
            int passiveSpriteId,
            Vector2d position) {
        this.gameStep = gameStep;
        this.fromAvatar = fromAvatar;
        this.activeTypeId = activeTypeId;
        this.passiveTypeId = passiveTypeId;
        this.activeSpriteId = activeSpriteId;
        this.passiveSpriteId = passiveSpriteId;
        this.position = position;
    }

    public Event copy() {
        return new Event(
                gameStep, fromAvatar, activeTypeId, passiveTypeId, activeSpriteId, passiveSpriteId, position.copy());
    }

    /** Sprites' ids play no part, so a history holds one event for each tick and pair of types. */
    @Override
    public int compareTo(Event other) {
        if (gameStep != other.gameStep) {
            return Integer.compare(gameStep, other.gameStep);
        }
        if (fromAvatar != other.fromAvatar) {
            return fromAvatar ? -1 : 1;
        }
        if (passiveTypeId != other.passiveTypeId) {
            return Integer.compare(passiveTypeId, other.passiveTypeId);
        }
        return Integer.compare(activeTypeId, other.activeTypeId);
    }

    @Override
    public boolean equals(Object object) {
        if (!(object instanceof Event)) {
            return false;
        }
        Event other = (Event) object;
        return compareTo(other) == 0
                && activeSpriteId == other.activeSpriteId
                && passiveSpriteId == other.passiveSpriteId
                && position.equals(other.position);
    }
}
