/** The messages on the socket, and the page's state. app/messages.py and app/screen/ are the other side. */

/** @typedef {number} Action 0 NIL, 1 UP, 2 LEFT, 3 DOWN, 4 RIGHT, 5 USE. */
/** @typedef {number | "NaN" | "Infinity" | "-Infinity" | null} Figure JSON lacks the three. */
/** @typedef {[column: number, row: number]} Cell */
/** @typedef {"win" | "loss" | null} Outcome */

// The game

/** @typedef {import("./art/index.js").SpriteType & {family: number[], line: number | null, order: number}} SpriteType */
/**
 * @typedef {object} SpriteDetails Each is left out where it is the usual.
 * @property {[Figure, Figure]} [orientation]
 * @property {[number, number]} [size]
 * @property {Figure} [speed]
 * @property {Figure} [rotation]
 * @property {[now: number, most: number]} [health]
 * @property {Record<string, number>} [resources]
 */
/** @typedef {[id: number, itype: number, x: number, y: number, details?: SpriteDetails]} Sprite */
/** @typedef {{severity: "error" | "warning", file: string, line: number | null, message: string}} Diagnostic */
/**
 * @typedef {object} Scene
 * @property {string} name
 * @property {string} goal
 * @property {number} seed
 * @property {number} width
 * @property {number} height
 * @property {number} block_size
 * @property {SpriteType[]} types
 * @property {Sprite[]} scenery
 * @property {string[]} rules_text
 * @property {string[]} level_text
 * @property {{line: number, pairs: [number, number][], subject: number | null}[]} rules
 * @property {Diagnostic[]} warnings
 */
/** @typedef {{tick: number, sprites: Sprite[], avatar: Sprite, alive: boolean, actions: Action[], score: number, outcome: Outcome}} Board */
/** @typedef {{line: number, effect: string, first: number, second: number, fatal: boolean, score: number, times: number, places: Cell[]}} Fired */

// Evidence

/** @typedef {{action: Action, value: Figure, visits: number | null, marked: boolean, note: string}} ActionValue */
/** @typedef {{values: ActionValue[], value_name: string, visits_name: string}} ActionValues */
/**
 * @typedef {object} TreeNode
 * @property {number} parent
 * @property {Action} action
 * @property {number} visits
 * @property {Figure} value
 * @property {Cell | null} cell
 * @property {Figure} [quality]
 * @property {Record<string, Figure>} [terms]
 * @property {number} [wins]
 * @property {number} [deaths]
 * @property {boolean} [marked]
 * @property {boolean} [folded] It has children that were not sent.
 */
/** @typedef {{title: string, note: string}} Titled */
/** @typedef {Titled & {kind: "tree", nodes: TreeNode[], path: Action[], heeds_marks: boolean}} Tree */
/** @typedef {{path: Action[], f: Figure, g: Figure, h: Figure, cell: Cell | null, status: string, fresh: boolean}} OpenEntry */
/** @typedef {Titled & {kind: "open_list", entries: OpenEntry[], totals: Record<string, number>, closed: Cell[], target: Cell | null, best: Action[], route: Cell[]}} OpenList */
/** @typedef {{genes: Action[], fitness: Figure, origin: string, parents: Action[][], changed: number[], elite: boolean, refused: boolean, chosen: boolean, route?: Cell[]}} Individual */
/** @typedef {Titled & {kind: "population", individuals: Individual[], size: number, history: [generation: number, best: Figure, mean: Figure][]}} Population */
/** @typedef {string | number | boolean | null | {action: Action}} TableCell */
/** @typedef {Titled & {kind: "table", columns: string[], rows: TableCell[][], cut: boolean}} Table */
/** @typedef {Tree | OpenList | Population | Table} View */
/** @typedef {{title: string, tone: string, dots: boolean, cells: [number, number, number][], lines: Cell[][], labels: [number, number, string][]}} Marks */
/**
 * @typedef {object} Evidence
 * @property {View[]} panels
 * @property {Marks[]} marks
 * @property {[column: number, row: number, steps: number, deaths: number][]} heat
 * @property {ActionValues & {plan: Action[], route: Cell[]}} [choice]
 * @property {string} [error] From explain().
 * @property {number} [simulations] Of an agent with no budget loop.
 * @property {{step: number, values: ActionValue[], leaders: Action[]}[]} [development]
 * @property {{share: string, phases: string[]}} [moment]
 * @property {{actions: Action[], route: Cell[], outcome: Outcome}} [ghost]
 */

// A run

/** @typedef {Record<string, boolean | number | string>} Settings */
/** @typedef {{agent: string, parameters?: Settings, budget?: string | null}} AgentChoice */
/** @typedef {{agent: string, title: string, parameters: Settings, budget: string}} Controller */
/** @typedef {ActionValues & {id: number, action: Action | null, reason: string, iterations: number, calls: number, milliseconds: number, overran: boolean, output: string}} Decision */
/** @typedef {{tick: number, board: Board, arrival: {fired: Fired[], ending: number | null}, controller: Controller | null, action: Action | null, decision: Decision | null}} TickView */
/** @typedef {{parent: number | null, fork: number, title: string, forced: Action | null, ticks: number, outcome: Outcome, score: number}} Branch */
/** @typedef {{kind: string, types?: [string, string] | null, cell?: Cell | null}} Condition */
/** @typedef {{message: string, traceback: string, output: string}} Failure */
/** @typedef {{step: number, phase: number | null}} Moment */
/** @typedef {{kind: "luck", is_open: boolean, problem?: string, chosen?: Action[]}} Luck */
/** @typedef {{kind: "rescue", is_open: boolean, problem?: string, tick: number | null, actions: Action[], wins: boolean, survival: number, searched_from: number, proved_from: number, died: boolean}} Rescue */
/** @typedef {{action: Action, score: number, value?: Figure, controller?: string, forced?: boolean, death?: boolean, overran?: boolean, marked?: boolean, numbers?: Record<string, Figure>, output?: string}} TimelineEntry */
/** @typedef {{kept: number, entries: TimelineEntry[]}} TimelineUpdate */
/**
 * @typedef {object} RunStatus
 * @property {"frame"} type
 * @property {number} clock The tick in view. Beside a longer rival it runs on past `tick`.
 * @property {boolean} preparing
 * @property {boolean} has_preparation
 * @property {number} branch
 * @property {Branch[]} branches
 * @property {{tick: number, note: string, branch: number, here: boolean}[]} bookmarks
 * @property {{tick: number, reason: string}[]} break_hits
 * @property {boolean} playing
 * @property {number | null} speed
 * @property {number | null} goal
 * @property {boolean} thinking
 * @property {boolean} held
 * @property {{done: number, total: number} | null} progress
 * @property {Condition[]} breaks
 * @property {string} stopped_by
 * @property {(Failure & {tick: number, title: string, is_rivals: boolean}) | null} failure
 * @property {string[]} remarks
 * @property {string} storage_problem Why the run is not being kept, or may not grow.
 * @property {Controller | null} first_controller The one who began the branch.
 * @property {Decision | null} superseded
 * @property {(TickView & {branch: number, parting: number | null}) | null} rival
 * @property {{controller: Controller, decision: Decision | null, problem: string} | null} adviser
 * @property {Luck | Rescue | null} inquiry
 * @property {Moment | null} moment The one that the evidence shows.
 * @property {Moment | null} wanted_moment
 * @property {boolean} is_whole
 * @property {number} [kept_steps] How many of the decision's steps an exported page holds.
 * @property {string} detail_remark
 * @property {boolean} is_outdated
 * @property {TimelineUpdate} timeline
 * @property {TimelineUpdate | null} rival_timeline
 * @property {Evidence | null} evidence
 * @property {Evidence | null} adviser_evidence
 * @property {Evidence | null} rival_evidence
 */
/** @typedef {TickView & RunStatus} Frame */
/** @typedef {{type: "run", id: string, channel: string, can_steer: boolean, game: string | null, level: number | null, levels: number[], scene: Scene, images: Record<number, string[]>, offline?: boolean}} Run */
/** @typedef {{name: string, kind: string, default: boolean | number | string, low: Figure, high: Figure, choices: string[], about: string}} Parameter */
/** @typedef {{id: string, title: string, group: string, summary: string, budget: string, parameters: Parameter[], pseudocode: Record<string, string>}} AgentInfo */
/** @typedef {{type: "preview", tick: number, actions: Action[], route: Cell[], random: boolean, board: Board}} Preview */
/** @typedef {{type: "refusal", message: string, diagnostics?: Diagnostic[]}} Refusal */
/** @typedef {Frame | Run | Preview | Refusal | {type: "gone"} | {type: "agents", agents: AgentInfo[], problems: Failure[]}} Message */
/** @typedef {{type: string} & Record<string, unknown>} Command */

// The page

/** @typedef {{path?: Action[], route?: Cell[], cell?: Cell | null}} Pointing What is hovered, on either side. */
/** @typedef {{id: string, text: string, detail?: string, fault?: boolean}} Notice */
/**
 * @typedef {object} State
 * @property {Run | null} run
 * @property {"gone" | "refused" | null} missing Why the address's run is not shown.
 * @property {Frame | null} frame
 * @property {Evidence | null} whole The evidence of the whole decision, kept while stepping inside it.
 * @property {TimelineEntry[]} timeline
 * @property {TimelineEntry[]} rivalTimeline
 * @property {AgentInfo[]} agents
 * @property {Failure[]} problems Agent files that do not load.
 * @property {Notice[]} notices
 * @property {Pointing | null} hover
 * @property {Action[] | null} picked The path whose board is shown.
 * @property {Preview | null} preview
 * @property {{ids: number[], cell: Cell} | null} inspected
 * @property {string} tab The title of the panel that was last chosen.
 * @property {boolean} showsAdviser
 * @property {boolean} takenOver
 * @property {Record<string, boolean>} overlays
 * @property {import("./lib/theme.js").Theme} theme
 * @property {number} imagesLoaded
 */
/**
 * @typedef {object} App
 * @property {State} state
 * @property {(changes: Partial<State>) => void} set
 * @property {(render: (state: State) => void) => void} onChange
 * @property {(command: Command) => void} send
 */

export {};
