/** The page's state. What the server sends and takes is in protocol.js. */

/** @import { Action, Cell, Command, Evidence, Frame, LoadProblem, Preview, ShownAgent, ShownRun, TimelineEntry } from "./protocol.js" */

/** @typedef {{path?: Action[], route?: Cell[], trail?: Cell[], cell?: Cell | null}} Pointing What is hovered, on either side. A trail is only the way to its cell. */
/** @typedef {{id: string, text: string, detail?: string, fault?: boolean}} Notice */
/** @typedef {import("./protocol.js").ShownReview & {content: import("./protocol.js").Review}} HeldReview */
/**
 * @typedef {object} State
 * @property {ShownRun | null} run
 * @property {"gone" | "refused" | null} missing Why the address's run is not shown.
 * @property {import("./protocol.js").LessonPlace | null} watchedPlace Where the watched page is in a lesson.
 * @property {Frame | null} frame
 * @property {Evidence | null} whole The evidence of the whole decision, kept while stepping inside it.
 * @property {TimelineEntry[]} timeline
 * @property {TimelineEntry[]} rivalTimeline
 * @property {ShownAgent[]} agents
 * @property {LoadProblem[]} problems Agent files that do not load.
 * @property {Notice[]} notices
 * @property {Pointing | null} hover
 * @property {Action[] | null} picked The path whose board is shown.
 * @property {Preview | null} preview
 * @property {{preview: Preview, index: number} | null} paged Which of a preview's futures the user chose.
 * @property {import("./protocol.js").Variables | null} variables The latest, which may be of an earlier moment.
 * @property {string | null} heldState The name of the variable whose board is shown.
 * @property {{ids: number[], cell: Cell} | null} inspected
 * @property {HeldReview | null} review
 * @property {import("./protocol.js").Finding | null} followed The finding whose link was last followed.
 * @property {boolean} awaitsReview One is to start once the run has come to rest.
 * @property {string} tab The id of the panel that was last chosen.
 * @property {boolean} showsAdviser
 * @property {boolean} takenOver
 * @property {boolean} isAwaitingFrame A command has been sent that the frame does not reflect yet.
 * @property {Record<string, boolean>} overlays
 * @property {import("./lib/theme.js").Theme} theme
 * @property {number} imagesLoaded
 */
/** @typedef {State & {run: ShownRun, frame: Frame}} LoadedState */
/**
 * @typedef {object} App
 * @property {State} state
 * @property {(changes: Partial<State>) => void} set
 * @property {(render: (state: State) => void) => void} onChange
 * @property {(render: (state: LoadedState) => void) => void} onFrame Only while a run is shown.
 * @property {(command: Command) => void} send
 */

export {};
