// What the page and the engine say to each other. The other side is `src/api/playground/`.

/** Lines and UTF-16 units, counted from 0. */
export interface Caret { line: number; character: number }
export interface Range { start: Caret; end: Caret }
/** `turn` picks among the moves of a strategy. */
export interface Cursor extends Caret { turn?: number | null }

export type Side = "black" | "white";
/** A time to think, which the page only hands back. */
export type Thinking = object | null;
export type Strength = "random" | "hasty" | "strong" | "patient" | { thinking: Thinking };
export type Destination = "first" | "back" | "forward" | "last" | { turn: number };

/** A text, and a place in it. */
export interface Desk {
  text: string;
  cursor: Cursor;
  /** The side that the computer plays. */
  opponent?: Side | null;
  /** Whether it is an attempt at the problem that it poses. */
  posed?: boolean;
}

export interface Cell {
  name: string;
  /** Left, top, width and height, as parts of the picture's. */
  area: [number, number, number, number];
  holds: string;
  legal: boolean;
}

export interface Picture { svg: string; size: [number, number]; cells: Cell[]; key: string[] }
export interface Stage { caption: string; board: Picture }
/** A line to enter, and what it does. */
export interface Option { line: string; label: string }

export interface View {
  game: string;
  title: string | null;
  brief: string;
  summary: string;
  targets: string[];
  status: string;
  decider: Side | null;
  solitaire: boolean;
  over: boolean;
  board: Picture;
  stages: Stage[];
  choices: Option[];
  branches: { label: string; cursor: Cursor }[];
  statement: Range;
  /** The first, the present and the last. */
  turns: [number, number, number];
  back: boolean;
  forward: boolean;
  fault: string | null;
}

/** What came of a tap or a line. */
export interface Outcome {
  text?: string;
  cursor?: Cursor;
  said?: string;
  /** Whether a line made a move. */
  moved?: boolean;
  /** Another tap or another line must follow. */
  unfinished?: true;
  options?: Option[];
  /** A new record. */
  open?: string;
  opponent?: Side | "off";
  thinking?: Thinking;
  command?: "hint" | "annotate" | "load" | "save" | "draw";
  file?: string;
}

export type Values = Record<string, { short: string; full: string; tone: "good" | "even" | "bad"; best: boolean } | undefined>;

export interface Finding {
  range: Range;
  severity: "error" | "warning" | "info";
  code: string;
  message: string;
  fix: { title: string; range: Range; text: string } | null;
}

export type Form =
  | { kind: "count"; most: number }
  | { kind: "choice" | "family"; words: string[] }
  | { kind: "size"; words: string[]; suffixes: string[] }
  | { kind: "shapes"; shapes: { name: string; svg: string }[] }
  | { kind: "text" };

export interface Setting {
  name: string;
  about: string;
  example: string;
  default: string | null;
  /** Its value in a game that works. */
  sample: string | null;
  /** The setting that it stands instead of. */
  rival: string | null;
  form: Form;
}

export interface Game { name: string; title: string; rules: string; settings: Setting[] }

export interface Problem {
  number: number;
  heading: string;
  question: string;
  /** Whether the answer is a value, and not moves. */
  asks: boolean;
  defender: Side | null;
  /** A picture to show in place of the position, which would give the answer away. */
  still: Picture | null;
  /** The record that an attempt goes on from. */
  text: string;
}

export type Attempt = { number: number } & ({ value: string } | { desk: Desk });
export interface Verdict { grade: "open" | "onCourse" | "right" | "wrong" | "undecided"; note: string | null }
export type Paper = { file: string } & ({ text: string } | { why: string });

/** Each job's arguments and result. */
export interface Jobs {
  games: [object, Game[]];
  sample: [object, string];
  outline: [{ text: string }, { game: string; title: string | null }[]];
  decode: [object, { text: string; guessed: string | null }];
  highlight: [{ text: string }, [Caret, number, string][]];
  findings: [{ text: string }, Finding[]];
  complete: [{ text: string; caret: Caret }, { text: string; range: Range }[]];
  format: [{ text: string }, string];
  check: [{ text: string }, { said: string; holds: boolean }];
  view: [{ desk: Desk; taps: string[] }, View];
  go: [{ desk: Desk; to: Destination }, { cursor: Cursor }];
  tap: [{ desk: Desk; taps: string[] }, Outcome];
  enter: [{ desk: Desk; line: string }, Outcome];
  figure: [{ desk: Desk }, string];
  hint: [{ desk: Desk; thinking: Thinking }, { said: string; cells: string[] }];
  values: [{ desk: Desk; taps: string[] }, Values];
  reply: [{ desk: Desk; strength: Strength; seed: number }, Outcome];
  annotate: [{ desk: Desk }, Outcome];
  solve: [{ desk: Desk }, { said: string; line: string }];
  problems: [{ sheet: string }, Problem[]];
  judge: [{ sheet: string; attempt: Attempt }, Verdict];
  solution: [{ sheet: string; number: number }, string];
  answers: [{ name: string; attempts: Attempt[] }, string];
  mark: [{ sheet: string; roster: string; papers: Paper[] }, { csv: string; rows: string; strays: string[] }];
}

export interface News { doing: string; values?: Values }

export type ToWorker = { module: WebAssembly.Module } | { request: string; bytes: Uint8Array };
export type FromWorker = { news: News } | { done: unknown } | { refused: string } | { crashed: string };
