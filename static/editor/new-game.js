/** What New game begins with: the least that can be played, won and lost. */

/** @import { GameFiles } from "../protocol.js" */

const RULES = `# Goal: Collect every coin, and keep off the spikes.
BasicGame square_size=24
    SpriteSet
        floor > Immovable hidden=True
        wall > Immovable
        spikes > Immovable
        coin > Immovable
        avatar > MovingAvatar
    InteractionSet
        avatar wall > stepBack
        avatar spikes > killSprite
        coin avatar > killSprite scoreChange=1
    TerminationSet
        SpriteCounter stype=avatar win=False
        SpriteCounter stype=coin win=True
        Timeout limit=200 win=False
    LevelMapping
        . > floor
        w > wall
        A > floor avatar
        c > floor coin
        ^ > floor spikes
`;

const LEVEL = `wwwwwwwww
w.......w
w.......w
w.A.^.c.w
w.......w
w.......w
wwwwwwwww
`;

const RULES_FOR_TWO = `# Goal: Collect more coins than the other player, and keep off the spikes.
BasicGame no_players=2 square_size=24
    SpriteSet
        floor > Immovable hidden=True
        wall > Immovable
        spikes > Immovable
        coin > Immovable
        # The avatar that is declared first is player 0's.
        avatar > MovingAvatar
            red > img=knight
            blue > img=wizard
    InteractionSet
        avatar wall > stepBack
        avatar spikes > killSprite
        red blue > undoAll
        coin red > killSprite scoreChange=1,0
        coin blue > killSprite scoreChange=0,1
    TerminationSet
        SpriteCounter stype=avatar win=False,False
        SpriteCounter stype=blue win=True,False
        SpriteCounter stype=red win=False,True
        SpriteCounter stype=coin count_score=True
        Timeout limit=200 win=False,False
    LevelMapping
        . > floor
        w > wall
        A > floor red
        B > floor blue
        c > floor coin
        ^ > floor spikes
`;

const LEVEL_FOR_TWO = `wwwwwwwww
w...c...w
w.......w
w.A.^.B.w
w.......w
w..c.c..w
wwwwwwwww
`;

/** @type {GameFiles} */
export const NEW_GAME_FOR_TWO = {
  game: null,
  name: "new game for two",
  folder: null,
  texts: { rules: RULES_FOR_TWO, 0: LEVEL_FOR_TWO },
};

/** @type {GameFiles} */
export const NEW_GAME = {
  game: null,
  name: "new game",
  folder: null,
  texts: { rules: RULES, 0: LEVEL },
};
