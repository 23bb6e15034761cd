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

/** @type {GameFiles} */
export const NEW_GAME = {
  game: null,
  name: "new game",
  folder: null,
  texts: { rules: RULES, 0: LEVEL },
};
