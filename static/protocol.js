// Written by `make format` from app/protocol/, which explains them. Do not edit.

/** @typedef {number} Action */
/** @typedef {{action: Action}} ActionCell */
/** @typedef {{text: string, code: string}} Advice */
/** @typedef {{agent: string, parameters?: Record<string, boolean | number | string>, budget?: string | null}} AgentChoice */
/** @typedef {{type: "agents", agents: ShownAgent[], problems: LoadProblem[]}} AgentList */
/** @typedef {{fired: FiredRule[], ending: number | null}} Arrival */
/** @typedef {{types: ShownType[], images: Record<number, string[]>, characters: Character[], players: number}} Art */
/** @typedef {{type: "preview", actions: Action[], advisers?: boolean}} AskForPreview */
/** @typedef {{type: "attach", run: string, branch?: number | null, tick?: number | null, step?: number | null, seat?: number | null}} Attach */
/** @typedef {{width: number, height: number, block_size: number, types: ShownType[], scenery: ShownSprite[]}} Backdrop */
/** @typedef {{avatar: ShownSprite, alive: boolean, score: number, outcome: Outcome | null, seat: number, players: ShownPlayer[], tick: number, sprites: ShownSprite[], actions: Action[], gave_up: boolean}} Board */
/** @typedef {{kind: "cell" | "collision" | "death" | "defeat_mark" | "disagreement" | "overruled" | "overrun" | "score" | "variable", types?: [string, string] | null, cell?: [number, number] | null, variable?: string | null, test?: "!=" | "<" | "<=" | "==" | ">" | ">=" | "changes" | null, number?: number | null, seat?: number}} Breakpoint */
/** @typedef {{type: "browse", opened: Record<string, boolean> | null}} Browse */
/** @typedef {{type: "cancel"}} Cancel */
/** @typedef {{type: "cancel_review"}} CancelReview */
/** @typedef {"avatar" | "resource" | "portal" | "npc" | "static" | "from_avatar" | "movable"} Category */
/** @typedef {[number, number]} Cell */
/** @typedef {{tick: number, chance: number | null, is_proved?: boolean}} Chance */
/** @typedef {{character: string, is_avatar: boolean, sprites: CharacterSprite[]}} Character */
/** @typedef {{itype: number, orientation: [number, number], size: [Figure, Figure]}} CharacterSprite */
/** @typedef {{rules: string, level: string, game?: string | null}} CheckGame */
/** @typedef {{faults: Fault[], art: Art | null, avatars: [number, number][], notes: Record<number, string>}} CheckedGame */
/** @typedef {Open | OpenResult | Attach | Watch | Teach | Seen | AskForPreview | Browse | StartReview | CancelReview | Play | Pause | SetSpeed | StepTicks | Seek | Restart | GoInside | Unfold | ViewSeat | Swap | Force | Press | Retry | Renew | Cancel | SetBreaks | SetPins | Consult | Compare | Inquire | Correct | SetBookmark} Command */
/** @typedef {{type: "compare", rival: AgentChoice | number | null}} Compare */
/** @typedef {{type: "consult", controller: AgentChoice | null}} Consult */
/** @typedef {{type: "correct", role: string, choice: string | null}} Correct */
/** @typedef {{name: string, takes: string, required: boolean, default: string, note: string}} DeclaredParameter */
/** @typedef {{severity: "error" | "warning", file: string, line: number | null, message: string}} Diagnostic */
/** @typedef {{own_folder: string | null, vocabulary: Vocabulary}} EditorSetup */
/** @typedef {{views: (ShownTree | ShownOpenList | ShownPopulation | ShownTable)[], marks: ShownMarks[], heat: [number, number, number, number][], pictures?: ShownPicture[], choice?: ShownChoice | null, expected?: Expectation | null, error?: string, iteration_name?: string, simulations?: number, progress?: ProgressSample[] | null, iteration?: ShownIteration | null, source?: ShownSource | null, simulation?: ShownSimulation | null, omissions?: string[], found?: FoundView[], found_leaders?: Action[] | null, advice?: Advice | null, own_steps?: OwnSteps | null, signature?: string, futures?: Record<string, PathFutures>}} Evidence */
/** @typedef {{replies: ShownReply[], is_prediction: boolean, is_own: boolean}} Expectation */
/** @typedef {{severity: "error" | "warning", place: "level" | "rules", line: number | null, message: string}} Fault */
/** @typedef {number | "-Infinity" | "Infinity" | "NaN" | null} Figure */
/** @typedef {{kind: string, text: string, cause: string, sureness: number, tick: number, preparing?: boolean, step?: number | null, view?: string, path?: Action[], figures?: Record<string, number>, agent?: string}} Finding */
/** @typedef {{line: number, effect: string, first: number, second: number, fatal: boolean, scores: number[], times: number, places: [number, number][]}} FiredRule */
/** @typedef {{type: "force", actions: Action[], seat?: number | null}} Force */
/** @typedef {{id: string, roles: ShownRole[]}} FoundView */
/** @typedef {{type: "frame", tick: number, board: Board, arrival: Arrival, controller: ShownController | null, action: Action | null, gave_up: boolean, decision: ShownDecision | null, evidence: Evidence | null, seats: ShownSeat[], clock: number, preparing: boolean, has_preparation: boolean, preparation_output: string, branch: number, branches: ShownBranch[], first_controllers: (ShownController | null)[], person: number | null, withheld: number[], lags: boolean, bookmarks: ShownBookmark[], breaks: Breakpoint[], break_hits: ShownBreakHit[], stopped_by: string, playing: boolean, speed: number | null, target_tick: number | null, thinking: boolean, is_cancelled: boolean, catching_up: [number, number] | null, failure: ShownFailure | null, remarks: string[], save_failure: string, over_quota: string, superseded: ShownDecision | null, rival: ShownRival | null, adviser: ShownAdviser | null, inquiry: ShownInquiry | null, moment: Moment | null, wanted_moment: Moment | null, has_full_evidence: boolean, detail_remark: string, is_outdated: boolean, whole?: Evidence | null, timeline?: TimelineUpdate | null, rival_timeline?: TimelineUpdate | null, review?: ShownReview | null, kept_steps?: number, pins?: string[], no_numbers?: string[], has_variables?: boolean, commands_handled?: number}} Frame */
/** @typedef {{game: string | null, name: string, texts: Record<string, string>, folder: string | null}} GameFiles */
/** @typedef {{id: string, name: string, collection: string, levels: number[], goal: string, problem: string}} GameListing */
/** @typedef {{type: "inside", step?: number | null, phase?: number | null}} GoInside */
/** @typedef {{type: "gone"}} Gone */
/** @typedef {{script: Script, readings: Reading[][], runs: Record<string, OfflineRun>}} Handout */
/** @typedef {{name: string, rules: string, level: string}} InlineGame */
/** @typedef {{type: "inquire", into: "luck" | "rescue" | null}} Inquire */
/** @typedef {{host: string, adapter: string, link: string, qr_code: string}} Invitation */
/** @typedef {{step: number, phase: number | null, evidence: Evidence}} KeptMoment */
/** @typedef {{id: string, title: string, is_own: boolean, summary?: string, problem?: string}} LessonListing */
/** @typedef {{lesson: string, step: number, choices: number[], is_asking: boolean, answer: number | null, reading: Reading | null}} LessonPlace */
/** @typedef {{action: Action, chance: number, is_proved: boolean, route: [number, number][]}} Line */
/** @typedef {{message: string, traceback: string}} LoadProblem */
/** @typedef {Frame | ShownRun | AgentList | Preview | Variables | Refusal | Gone | WatchedLesson} Message */
/** @typedef {{tick: number, text: string, played: Line, better: Line, measure?: "surviving" | "winning", awareness?: "never-simulated" | "saw-and-went-on" | "unknown" | "unlucky", awareness_text?: string}} Mistake */
/** @typedef {{step: number, phase: number | null}} Moment */
/** @typedef {{kind: string, text: string, tick: number}} Note */
/** @typedef {{seat: number, timeline: TimelineEntry[], rival_timeline: TimelineEntry[], ticks: OfflineTick[], review: ShownReview | null, run: ShownRun, agents: ShownAgent[], start: number, other_seats: OfflineSeat[]}} OfflineRun */
/** @typedef {{seat: number, timeline: TimelineEntry[], rival_timeline: TimelineEntry[], ticks: OfflineTick[], review: ShownReview | null}} OfflineSeat */
/** @typedef {{scene: Backdrop, board: Board}} OfflineState */
/** @typedef {{frame: Frame, previews: Preview[], moments: KeptMoment[], preparation?: OfflineTick | null}} OfflineTick */
/** @typedef {{type: "open", game?: string | InlineGame | null, level?: number | null, seed?: number, controller?: AgentChoice | null, tick?: number, keeps_breaks?: boolean, keeps_max_ticks?: boolean, seat?: number, others?: (AgentChoice | null)[]}} Open */
/** @typedef {{type: "open_result", experiment: string, row: number}} OpenResult */
/** @typedef {"win" | "loss"} Outcome */
/** @typedef {{count: number, name: string}} OwnSteps */
/** @typedef {[lucks: [number, number, number, number][][], count: number, lost: number]} PathFutures */
/** @typedef {{type: "pause"}} Pause */
/** @typedef {{words?: string, action?: Action | null, fact?: string, strong?: boolean}} Piece */
/** @typedef {{type: "play", hurry?: boolean}} Play */
/** @typedef {{type: "press", action: Action}} Press */
/** @typedef {{type: "preview", tick: number, actions: Action[], futures: ShownFuture[], simulated: number, lost: number, random: boolean}} Preview */
/** @typedef {{step: number, values: ShownValue[], leaders: Action[], is_tried?: boolean}} ProgressSample */
/** @typedef {{facts: Record<string, boolean | number | string | null>, remarks: number[], right_answers: number[], faults: string[]}} Reading */
/** @typedef {{type: "refusal", message: string, diagnostics?: Diagnostic[]}} Refusal */
/** @typedef {{type: "renew"}} Renew */
/** @typedef {{tick: number | null, actions: Action[], wins: boolean, survival: number, searched_from: number, proved_from: number, died: boolean, has_opponent?: boolean}} Rescue */
/** @typedef {{type: "restart"}} Restart */
/** @typedef {{type: "retry"}} Retry */
/** @typedef {{ticks: number, findings: Finding[], notes: Note[], mistakes: Mistake[], chances: Chance[], verdict?: string, examined?: number, remarks?: string[], progress?: number | null}} Review */
/** @typedef {{runs: RunListing[], total: number, quota: string}} RunList */
/** @typedef {{id: string, name: string, used: number, bytes: number, is_lasting: boolean, guest: string, summary: RunSummary}} RunListing */
/** @typedef {{game: string, level: number | null, seed: number, agents: string[], ticks: number, outcome: Outcome | null, score: number, branches: number, bookmarks: number, forced_moves: number, gave_up?: boolean, seats?: SeatSummary[]}} RunSummary */
/** @typedef {{game: string, work: string | null, edited: number}} SaveDraft */
/** @typedef {{game: string, texts: Record<string, string>, loaded: Record<string, string>, removed?: string[]}} SaveGame */
/** @typedef {{width: number, height: number, block_size: number, types: ShownType[], scenery: ShownSprite[], name: string, goal: string, seed: number, max_ticks: number, rules_text: string[], level_text: string[], rules: ShownRule[], warnings: Diagnostic[]}} Scene */
/** @typedef {{id: string, title: string, pseudocode: [string, string][], runs: Record<string, (Open | Force | Compare)[]>, steps: ScriptStep[]}} Script */
/** @typedef {{title: string, text: Piece[][], point: string, tab: string, wide: boolean, overlays: Record<string, boolean>, line: string, remarks: Piece[][][], controls: ShownControl[], stops: number[][], paced: number[], predict: ShownPrediction | null, variants: ShownVariant[]}} ScriptStep */
/** @typedef {{agents: string[], outcome: Outcome | null, score: number}} SeatSummary */
/** @typedef {{type: "seek", tick: number, branch?: number | null, preparing?: boolean}} Seek */
/** @typedef {{type: "seen"}} Seen */
/** @typedef {{type: "bookmark", note: string | null}} SetBookmark */
/** @typedef {{type: "breaks", conditions: Breakpoint[]}} SetBreaks */
/** @typedef {{type: "pins", names: string[]}} SetPins */
/** @typedef {{type: "speed", ticks_a_second: number | null}} SetSpeed */
/** @typedef {{controller: ShownController, decision: ShownDecision | null, evidence: Evidence | null, problem: string}} ShownAdviser */
/** @typedef {{id: string, title: string, group: string, summary: string, budget: string, parameters: ShownParameter[], pseudocode: Record<string, string>}} ShownAgent */
/** @typedef {{tick: number, note: string, branch: number, here: boolean}} ShownBookmark */
/** @typedef {{parent: number | null, fork: number, title: string, forced: Action | null, forced_seat: number, ticks: number, outcome: Outcome | null, gave_up: boolean, score: number, outcomes: (Outcome | null)[], scores: number[]}} ShownBranch */
/** @typedef {{tick: number, reason: string}} ShownBreakHit */
/** @typedef {{values: ShownValue[], value_name: string, visits_name: string, plan: Action[], route: [number, number][]}} ShownChoice */
/** @typedef {{label: string, labels: string[], is_slider: boolean}} ShownControl */
/** @typedef {{agent: string, title: string, label: string, parameters: Record<string, boolean | number | string>, budget: string}} ShownController */
/** @typedef {{run: string, tick: number, preparing: boolean, plays_out: boolean, moment: Moment | null}} ShownCue */
/** @typedef {{id: number, action: Action | null, gave_up: boolean, reason: string, values: ShownValue[], value_name: string, visits_name: string, iterations: number, calls: number, milliseconds: number, overran: boolean, output: string}} ShownDecision */
/** @typedef {{name: string, summary: string, example: string, parameters: DeclaredParameter[], defaults: Record<string, string>}} ShownDeclaration */
/** @typedef {{message: string, traceback: string, output: string, tick: number, title: string, is_rivals: boolean, seat: number}} ShownFailure */
/** @typedef {{route: [number, number][], board: Board}} ShownFuture */
/** @typedef {{board: Board, path: Action[], is_sample: boolean}} ShownHeldState */
/** @typedef {{genes: Action[], fitness: Figure, origin: string, parents: Action[][], changed: number[], elite: boolean, refused: boolean, chosen: boolean, route?: [number, number][] | null, id?: number | null, parent_ids?: number[], birth?: string}} ShownIndividual */
/** @typedef {{kind: "luck" | "rescue", is_open: boolean, problem: string, chosen: (Action | null)[], rescue: Rescue | null}} ShownInquiry */
/** @typedef {{share: string, phases: string[]}} ShownIteration */
/** @typedef {{title: string, tone: string, dots: boolean, cells: [number, number, number][], lines: [number, number][][], labels: [number, number, string][], scale?: [Figure, Figure] | null}} ShownMarks */
/** @typedef {{parent: number, action: Action, visits: number, value: Figure, cell: [number, number] | null, quality?: Figure, terms?: Record<string, Figure>, wins?: number, deaths?: number, marked?: boolean, folded?: boolean, replies?: ShownReply[]}} ShownNode */
/** @typedef {{path: Action[] | null, f: Figure, g: Figure, h: Figure, cell: [number, number] | null, status: string, fresh: boolean}} ShownOpenEntry */
/** @typedef {{kind: "open_list", id: string, title: string, note: string, entries: ShownOpenEntry[], totals: Record<string, number>, closed: [number, number][], target: [number, number] | null, best: Action[], route: [number, number][], taken?: number | null, order?: "calls" | "stored" | "taken", is_simulated?: boolean}} ShownOpenList */
/** @typedef {{name: string, kind: string, default: boolean | number | string, low: Figure, high: Figure, choices: string[], about: string}} ShownParameter */
/** @typedef {{title: string, png: string}} ShownPicture */
/** @typedef {{avatar: ShownSprite, alive: boolean, score: number, outcome: Outcome | null}} ShownPlayer */
/** @typedef {{kind: "population", id: string, title: string, note: string, individuals: ShownIndividual[], size: number, history: ([number, Figure, Figure])[]}} ShownPopulation */
/** @typedef {{question: Piece[][], answers: Piece[][], explanation: Piece[][], hides: boolean}} ShownPrediction */
/** @typedef {{action: Action, visits: number, value: Figure}} ShownReply */
/** @typedef {{content: Review | null, branch: number, shared_ticks: number, outdated: string[], is_under_way: boolean, place_in_queue: number, is_from_file: boolean}} ShownReview */
/** @typedef {{tick: number, board: Board, arrival: Arrival, controller: ShownController | null, action: Action | null, gave_up: boolean, decision: ShownDecision | null, evidence: Evidence | null, seats: ShownSeat[], branch: number, parting: number | null}} ShownRival */
/** @typedef {{key: string, name: string, chosen: string, choices: string[], is_sure: boolean, is_corrected: boolean}} ShownRole */
/** @typedef {{line: number, pairs: [number, number][], subject: number | null}} ShownRule */
/** @typedef {{type: "run", id: string, game: string | null, level: number | null, levels: number[], scene: Scene, images: Record<number, string[]>, channel?: string, can_steer?: boolean, offline?: boolean}} ShownRun */
/** @typedef {{controller: ShownController | null, action: Action | null, gave_up: boolean, plan: [number, number][], expected: Expectation | null}} ShownSeat */
/** @typedef {{actions: Action[], route: [number, number][], outcome: Outcome | null}} ShownSimulation */
/** @typedef {{file: string, function: string, line: number, first_line: number, lines: string[], has_returned?: boolean}} ShownSource */
/** @typedef {[id: number, itype: number, x: number, y: number, details?: SpriteDetails | null]} ShownSprite */
/** @typedef {{kind: "table", id: string, title: string, note: string, columns: string[], rows: ((string | number | boolean | ActionCell | null)[])[], cut: boolean}} ShownTable */
/** @typedef {{tick: number, board: Board, arrival: Arrival, controller: ShownController | null, action: Action | null, gave_up: boolean, decision: ShownDecision | null, evidence: Evidence | null, seats: ShownSeat[]}} ShownTick */
/** @typedef {{kind: "tree", id: string, title: string, note: string, nodes: ShownNode[], path: Action[], heeds_marks: boolean | null, predicts_replies?: boolean}} ShownTree */
/** @typedef {{name: string, ancestors: string[], family: number[], sprite_class: string, category: Category, image: string, color: string, shrink: number, hidden: boolean, hidden_from: number[], invisible: boolean, unseen_by: number[], leaf: boolean, collides: boolean, line: number | null, order: number}} ShownType */
/** @typedef {{action: Action, value: Figure, visits: number | null, marked: boolean, note: string}} ShownValue */
/** @typedef {{cue: ShownCue, before: ShownCue | null}} ShownVariant */
/** @typedef {ShownTree | ShownOpenList | ShownPopulation | ShownTable} ShownView */
/** @typedef {{orientation?: [Figure, Figure] | null, size?: [number, number] | null, speed?: Figure, rotation?: Figure, health?: [number, number] | null, resources?: Record<string, number>}} SpriteDetails */
/** @typedef {{type: "review"}} StartReview */
/** @typedef {{type: "step", by?: number}} StepTicks */
/** @typedef {{type: "swap", controller: AgentChoice, seat?: number | null}} Swap */
/** @typedef {{run: string, rules: string}} TakePosition */
/** @typedef {{level: string, losses: string[]}} TakenPosition */
/** @typedef {{type: "teach", place: LessonPlace | null}} Teach */
/** @typedef {{action: Action, score: number, cell: [number, number], value?: Figure, controller?: string, forced?: boolean, death?: boolean, overran?: boolean, marked?: boolean, numbers?: Record<string, Figure>, pinned?: Record<string, Figure>, output?: string, preparation_output?: string}} TimelineEntry */
/** @typedef {{kept: number, entries: TimelineEntry[]}} TimelineUpdate */
/** @typedef {{type: "unfold", path: Action[]}} Unfold */
/** @typedef {{name: string, depth: number, label: string, text: string, kind: "page" | "scope" | "value", note?: string, is_open?: boolean | null, number?: string, has_returned?: boolean, cell?: [number, number] | null, change?: "" | "changed" | "new", was?: string}} VariableRow */
/** @typedef {{type: "variables", decision: number | null, moment: Moment | null, rows: VariableRow[], states: Record<string, ShownHeldState>, since: "" | "preparation" | "step" | "tick", remark: string}} Variables */
/** @typedef {{type: "seat", seat: number}} ViewSeat */
/** @typedef {{class: ShownDeclaration[], effect: ShownDeclaration[], termination: ShownDeclaration[], common: Record<string, ShownDeclaration>}} Vocabulary */
/** @typedef {{type: "watch", channel: string}} Watch */
/** @typedef {{type: "lesson", place: LessonPlace | null}} WatchedLesson */
/** @typedef {{name: string, texts: Record<string, string>}} WholeGame */

export {};
