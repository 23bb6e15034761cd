package ontology;

import java.awt.Color;
import java.awt.event.KeyEvent;
import tools.Direction;
import tools.Vector2d;

/** The constants that agents use. Agents rely on the order of the enums. */
public class Types {
    // An observation's categories.
    public static final int TYPE_AVATAR = 0;
    public static final int TYPE_RESOURCE = 1;
    public static final int TYPE_PORTAL = 2;
    public static final int TYPE_NPC = 3;
    public static final int TYPE_STATIC = 4;
    public static final int TYPE_FROMAVATAR = 5;
    public static final int TYPE_MOVABLE = 6;

    public static final int SCORE_DISQ = -1000;

    public static final Vector2d NIL = new Vector2d(-1, -1);
    public static final Vector2d NONE = new Vector2d(0, 0);
    public static final Vector2d UP = new Vector2d(0, -1);
    public static final Vector2d LEFT = new Vector2d(-1, 0);
    public static final Vector2d DOWN = new Vector2d(0, 1);
    public static final Vector2d RIGHT = new Vector2d(1, 0);
    public static final Vector2d[] BASEDIRS = {UP, LEFT, DOWN, RIGHT};

    public static final Direction DNIL = new Direction(-1, -1);
    public static final Direction DNONE = new Direction(0, 0);
    public static final Direction DUP = new Direction(0, -1);
    public static final Direction DLEFT = new Direction(-1, 0);
    public static final Direction DDOWN = new Direction(0, 1);
    public static final Direction DRIGHT = new Direction(1, 0);
    public static final Direction[] DBASEDIRS = {DUP, DLEFT, DDOWN, DRIGHT};

    public static final Color BLACK = new Color(0, 0, 0);
    public static final Color BLUE = new Color(0, 0, 200);
    public static final Color BROWN = new Color(140, 120, 100);
    public static final Color DARKBLUE = new Color(20, 20, 100);
    public static final Color DARKGRAY = new Color(30, 30, 30);
    public static final Color DARKGREEN = new Color(35, 117, 29);
    public static final Color GOLD = new Color(250, 212, 0);
    public static final Color GRAY = new Color(90, 90, 90);
    public static final Color GREEN = new Color(0, 200, 0);
    public static final Color LIGHTBLUE = new Color(50, 100, 250);
    public static final Color LIGHTGRAY = new Color(238, 238, 238);
    public static final Color LIGHTGREEN = new Color(50, 250, 50);
    public static final Color LIGHTORANGE = new Color(250, 200, 100);
    public static final Color LIGHTRED = new Color(250, 50, 50);
    public static final Color LIGHTYELLOW = new Color(255, 250, 128);
    public static final Color ORANGE = new Color(250, 160, 0);
    public static final Color PINK = new Color(250, 200, 200);
    public static final Color RED = new Color(200, 0, 0);
    public static final Color WHITE = new Color(250, 250, 250);
    public static final Color YELLOW = new Color(250, 250, 0);

    /** The name of the constant that equals the vector, or null. */
    public static String v2DirStr(Vector2d vector) {
        Vector2d[] vectors = {NIL, NONE, UP, LEFT, DOWN, RIGHT};
        String[] names = {"NIL", "NONE", "UP", "LEFT", "DOWN", "RIGHT"};
        for (int i = 0; i < vectors.length; i++) {
            if (vector.equals(vectors[i])) {
                return names[i];
            }
        }
        return null;
    }

    public enum ACTIONS {
        ACTION_NIL(0, 0),
        ACTION_UP(KeyEvent.VK_UP, KeyEvent.VK_W),
        ACTION_LEFT(KeyEvent.VK_LEFT, KeyEvent.VK_A),
        ACTION_DOWN(KeyEvent.VK_DOWN, KeyEvent.VK_S),
        ACTION_RIGHT(KeyEvent.VK_RIGHT, KeyEvent.VK_D),
        ACTION_USE(KeyEvent.VK_SPACE, KeyEvent.VK_SHIFT),
        ACTION_ESCAPE(KeyEvent.VK_ESCAPE, KeyEvent.VK_ESCAPE);

        /** In the order of BASEDIRS. */
        private static final ACTIONS[] MOVES = {ACTION_UP, ACTION_LEFT, ACTION_DOWN, ACTION_RIGHT};

        private final int[] keys;

        ACTIONS(int... keys) {
            this.keys = keys;
        }

        /** The key codes of the first and the second player. */
        public int[] getKey() {
            return keys;
        }

        /** The action of that name, in either case, or else NIL. */
        public static ACTIONS fromString(String name) {
            for (ACTIONS action : values()) {
                if (name.equalsIgnoreCase(action.name())) {
                    return action;
                }
            }
            return ACTION_NIL;
        }

        /** The move along a unit vector, or else NIL. */
        public static ACTIONS fromVector(Vector2d vector) {
            for (int i = 0; i < MOVES.length; i++) {
                if (vector.equals(BASEDIRS[i])) {
                    return MOVES[i];
                }
            }
            return ACTION_NIL;
        }

        public static ACTIONS fromVector(Direction direction) {
            return fromVector(direction.getVector());
        }

        public static boolean isMoving(ACTIONS action) {
            return reverseACTION(action) != ACTION_NIL;
        }

        /** The opposite move, or NIL for an action that is no move. */
        public static ACTIONS reverseACTION(ACTIONS action) {
            for (int i = 0; i < MOVES.length; i++) {
                if (action == MOVES[i]) {
                    return MOVES[(i + 2) % MOVES.length];
                }
            }
            return ACTION_NIL;
        }
    }

    public enum WINNER {
        PLAYER_DISQ(-100),
        NO_WINNER(-1),
        PLAYER_LOSES(0),
        PLAYER_WINS(1);

        private final int key;

        WINNER(int key) {
            this.key = key;
        }

        public int key() {
            return key;
        }
    }

    public enum MOVEMENT {
        STILL,
        ROTATE,
        MOVE
    }

    public enum GAMESTATES {
        INIT_STATE,
        ACT_STATE,
        END_STATE,
        ABORT_STATE,
        CHOOSE_LEVEL
    }
}
