// biome-ignore-all format: generated
// The requests that the engine answers. Generated from the Rust types by `UPDATE_PROTOCOL=1 cargo test --lib protocol`.

export interface Requests {
  about: { details: Nothing; reply: About };
  inspect: { details: WrittenTrick; reply: Inspection };
  handout: { details: WrittenTrick; reply: string };
  prove: { details: Prove; reply: Proof };
  invent: { details: Invent; reply: Invention };
  run: { details: PlayTimeline; reply: Timeline };
  survey: { details: TakeSurvey; reply: Survey };
  reasons: { details: WrittenTrick; reply: Array<Reason> };
  perform: { details: Perform; reply: Array<Scene> };
  order: { details: WrittenTrick; reply: ShownOrder };
  read_text: { details: Nothing; reply: string };
  open_trick: { details: Nothing; reply: WrittenTrick };
  save_trick: { details: WrittenTrick; reply: string };
  read_cards: { details: ReadCards; reply: CardsReading };
  deck: { details: CheckDeck; reply: Deck };
  deck_file: { details: WriteDeck; reply: DeckFile };
  stack: { details: SolveStack; reply: Stack };
  route: { details: FindRoute; reply: Route };
  turning: { details: TurnCards; reply: Turning };
  marrakech: { details: PlayMarrakech; reply: Marrakech };
  parity: { details: LayGrid; reply: Parity };
  square: { details: LaySquare; reply: Square };
  scan: { details: ScanPicture; reply: Scan };
}

export type About = {
  catalogue: Array<Catalogued>,
  moves: Array<Entry>,
  functions: Array<Entry>,
  reserved: Array<string>,
  fields: Array<string>,
  stacks: Array<string>,
  card_names: Record<string, string>,
};

export type Bar = {
  value: string,
  /** For a sample, its 95% interval, such as `7.1% to 8.3%`. */
  interval: string | null,
  fraction: Fraction,
  /** For exact odds, never `0%` or `100%` unless they are that. */
  percent: string,
  /** From 0 to 1, for drawing. */
  share: number,
};

/** One thing that happened, in words. */
export type Beat = { line: number, kind: string, text: string };

/** A list with an item for each pile of a row, or for each column. */
export type Beside = {
  /** The first of the row. */
  pile: number,
  is_by_column: boolean,
  items: Array<string>,
};

export type Card = { id: number,
  /** `null` when it cannot be seen. */
  face: string | null, is_up: boolean };

/** It has no errors, since the request that uses the cards reports those. */
export type CardsReading = {
  is_read: boolean,
  notes: Array<string>,
  /** The other ways to read it: what to put after `# pick:`, and a label. */
  choices: Array<[string, string]>,
  /** Set if the text is only a number of cards. */
  numbered: Integer | null,
};

export type CardsRole = "deck" | "want" | "list";

export type Catalogued = { name: string, title: string, summary: string, source: string };

/** The likeliest values of a report, in their own order. */
export type Chart = {
  label: string,
  /** The shares are those of a sample, and prove nothing. */
  is_sampled: boolean,
  /** For a report of numbers. */
  mean: number | null,
  /** The same as a fraction, unless it is of a sample. */
  exact_mean: Fraction | null,
  values: Array<Bar>,
  /** How many rarer values there are. */
  omitted: number,
};

export type CheckDeck = {
  /** A stack's name, the cards, or the text of a deck file. */
  cards: string,
  /** What the suit letters mean: `english` or `spanish`. */
  letters?: string,
};

export type Choice = {
  /** The reply that picks it. */
  key: string,
  label: string,
  card: number | null,
  pile: number | null,
};

export type ComputerClaim = { number: number, reason: string };

export type Controls = { params: Array<Param>, takes_deck: boolean };

/** A failing run that the player has confirmed. */
export type Counterexample = {
  line: number,
  /** A sentence without its capital and full stop. */
  message: string,
  found: Array<Exhibit>,
  story: Array<Beat>,
  /** The contents of a replay file. */
  replay: object,
  /** A second run that looks the same, where the fault lies in the two together. */
  other: Counterexample | null,
};

/** A shuffle or a choice that was gone through. */
export type Covered = { line: number, text: string };

export type Crib = {
  /** The two sides of the claim, as they are written. */
  seen: string,
  secret: string,
  /** How many lines the whole crib has. */
  size: number,
  /** The first of them, sorted by what is seen. */
  lines: Array<CribLine>,
};

export type CribLine = {
  seen: string,
  guess: string,
  /** How often the guess is right when this is seen. */
  probability: Fraction,
};

/** A value of the trick language. */
export type Datum = number | string | boolean | Datum[];

export type Deck = {
  cards: Faces,
  /** The known stack that it is. */
  name: string | null,
  /** The known stack that it nearly is. */
  near: string | null,
  variant: string | null,
  cut: number | null,
  /** How it differs from `near`, in the engine's own terms. */
  differences: {
  kind: string }[],
  duplicates: Array<Duplicate>,
  missing: Faces,
  jokers: number,
  /** `sentences` as one line. */
  summary: string,
  /** The verdict, then the detail. */
  sentences: Array<string>,
  /** What the reader decided or passed over. Each is a sentence without its capital and full stop. */
  notes: Array<string>,
  /** Every card once, and no near miss of a known stack. */
  is_sound: boolean,
};

export type DeckFile = { text: string,
  /** What the format has no room for. */
  left_out: string | null };

/** The share of each value of a report: a fraction if it is exact, and a number if it was sampled. */
export type Distribution = Record<string, string | number>;

export type Duplicate = { card: string, positions: Array<number> };

export type Entry = { name: string, form: string, meaning: string };

export type Estimate = {
  /** All that were played, those that did not count included. */
  runs: Integer,
  /** The share that worked. */
  mean: number | null,
  /** The ends of its 95% interval. */
  low: number | null,
  high: number | null,
  works: Integer,
  fails: Integer,
  seed: Integer,
  reports: Record<string, Distribution> | null,
  intervals: Record<string, Intervals> | null,
};

/** A part of a false claim, and what it turned out to be. */
export type Exhibit = {
  expression: string,
  value: string,
};

/** Cards by their short names. */
export type Faces = string[];

/** What becomes of the question whether the performer could really do it. */
export type FairPlay = "told" | "required";

export type FilledHole = {
  /** In the text that has the holes. */
  line: number, text: string };

export type FindRoute = {
  /** As a trick's `deck` is written. */
  deck: string,
  /** The moves allowed, between commas. */
  using: string,
  goal: Goal,
  letters?: string,
  max_moves?: number,
  /** Every card must end face down. */
  face_down?: boolean,
};

export type Finding = {
  name: string,
  words: string,
  /** Piles and positions. Empty for a watched expression. */
  places: Array<[string, number]>,
};

/** A whole number or a reduced `p/q`. */
export type Fraction = string;

export type Frame = {
  line: number | null,
  /** A kind of beat, such as `move` or `say`. For the last frame, an outcome such as `works` or `fails`. */
  kind: string,
  text: string,
  view: View,
  /** The key of this moment in a survey. */
  step: string | null,
  sight: Sight,
};

export type GameResult = "person" | "computer" | "draw" | "unfinished";

export type Goal = { from: string, to: string } | { want: string };

/** One pile, or the piles of one row. */
export type Group = {
  name: string,
  layout: Layout,
  is_secret: boolean,
  piles: Array<Pile>,
};

export type Inspection = {
  title: string | null,
  /** Made from Markdown by the engine, which lets no markup of the author's through. */
  notes_html: string,
  /** Its errors, or else its warnings. */
  problems: Array<Notice>,
  /** `null` when the program does not compile. */
  settings: Controls | null,
  /** It compiles, but only for inventing. */
  has_holes: boolean,
};

/** A number up to 2^53, and a decimal string past it. */
export type Integer = number | string;

/** For each value of a sampled report, the ends of the 95% interval of its share. */
export type Intervals = Record<string, [number, number]>;

/** With no more than a trick, it asks for the simplest solution. */
export type Invent = {
  trick: WrittenTrick,
  /** Lists them all, up to `most` or else 100. */
  all?: boolean,
  most?: number,
  count?: boolean,
  /** Asks for the filling with the best odds instead. */
  best?: boolean,
  fair?: boolean,
};

export type Invention = {
  verdict: InventionVerdict,
  /** How many solutions there are, in decimal, if that was asked for and finished. */
  count: string | null,
  /** Simplest first. */
  solutions: Array<Solution>,
  /** How many ways there are to fill the holes, and how many of them are known not to do, in decimal. */
  fillings: string,
  ruled_out: string,
  unfinished: Unfinished | null,
  /** The verdict as a sentence. */
  headline: string,
  details: Array<string>,
  warnings: Array<Notice>,
  /** The value of every `param`, set or not. */
  params: Record<string, Datum>,
  /** The size of a numbered deck that was given. */
  n?: Integer,
  /** The cards of a deck that was given. */
  starting_deck?: Faces,
  /** The same as a sentence, unless there is nothing to set and no deck was given. */
  settings: string | null,
};

export type InventionVerdict = "found" | "impossible" | "unknown";

export type LayGrid = { size: number, seed: string } | { grid: Array<string>, add_parity: boolean };

export type LaySquare = { size: number, total: number, in_cards: boolean, seed: string } | { text: string };

export type Layout = "single" | "row" | "grid";

/** What ended some work early. */
export type Limit = "time" | "memory" | "interrupted" | "endless" | "depth";

export type Marrakech = {
  result: GameResult,
  person: Array<number>,
  computer: Array<number>,
  triple: Array<number> | null,
  board: Array<number>,
  reply: ComputerClaim | null,
};

/** The details of a request that needs none. */
export type Nothing = object;

export type Notice = {
  message: string,
  hint: string | null,
  /** What `line` and `range` are in: a file, a catalogue name, `<program>`, or a field such as `<watch>`. */
  source: string | null,
  line: number | null,
  /** In UTF-16 units, as editors count. */
  range: [number, number] | null,
  is_warning: boolean,
  /** Set when nothing was wrong but that the work was cut short. */
  limit: Limit | null,
};

/** A probability in each form that it is shown in. */
export type Odds = {
  fraction: Fraction,
  /** For exact odds, never `0%` or `100%` unless they are that. */
  percent: string,
  /** From 0 to 1, for drawing. */
  share: number,
};

export type Options = {
  "kind": "listed",
  choices: Array<Choice>,
} | {
  "kind": "numbers",
  first: Integer,
  last: Integer,
} | {
  "kind": "typed",
  form: string,
};

export type Param = { name: string, kind: ParamKind, value: string };

export type ParamKind = "number" | "truth" | "other";

/** Rows and columns count from 1. */
export type Parity = {
  /** Each row, as `U` and `D`. */
  grid: Array<string>,
  odd_rows: Array<number>,
  odd_columns: Array<number>,
  /** A row and a column. */
  flipped: [number, number] | null,
  headline: string,
  rule: string,
};

export type Perform = {
  trick: WrittenTrick,
  /** `null` leaves a loop of choices to chance. */
  replies: Array<string | null>,
  /** How many cues the page has played, not counting requests. */
  seen: number,
};

export type Pile = { id: number, name: string, cards: Array<Card> };

export type PlayMarrakech = { person_starts: boolean,
  /** The person's, in order. */
  claims: Array<number> };

export type PlayTimeline = {
  trick: WrittenTrick,
  /** The text of a replay file, which then takes the place of the seed. */
  replay?: string | null,
  /** Takes a seed, from the trick's on, whose run is short and typical. */
  is_typical?: boolean,
  /** One more expression to watch, or an empty text. Without it the frames have no rings, watches or steps. */
  watch?: string,
};

export type Proof = {
  verdict: Verdict,
  /** The share of the runs that count in which the trick works. */
  probability: Fraction | null,
  /** The share of all runs that `assume` dropped. */
  dropped: Fraction | null,
  /** The probability of never ending. */
  endless: Fraction | null,
  /** By label. The page is sent only `charts`. */
  reports: Record<string, Distribution> | null,
  means: Record<string, Fraction> | null,
  counterexample: Counterexample | null,
  covered: Array<Covered> | null,
  unfinished: Unfinished | null,
  estimate: Estimate | null,
  /** For a `determines`. */
  crib: Crib | null,
  /** Whether the performer could really do it, if that is known. */
  fair: boolean | null,
  /** The same as a sentence, if it was looked into. */
  fairness: string | null,
  /** The lines on which they read something that they cannot know, and a warning for each. */
  peeks: Array<number>,
  cautions: Array<Notice>,
  /** The verdict as a sentence. */
  headline: string,
  /** The sentences that follow it, starting with the settings that it is for. */
  details: Array<string>,
  /** `probability`, for showing. */
  odds: Odds | null,
  charts: Array<Chart>,
  has_claims: boolean,
  /** Every run was followed to its end. */
  is_finished: boolean,
  warnings: Array<Notice>,
  /** The value of every `param`, set or not. */
  params: Record<string, Datum>,
  /** The size of a numbered deck that was given. */
  n?: Integer,
  /** The cards of a deck that was given. */
  starting_deck?: Faces,
  /** The same as a sentence, unless there is nothing to set and no deck was given. */
  settings: string | null,
};

export type Prove = {
  trick: WrittenTrick,
  /** Estimates from this many runs instead, with the trick's seed. */
  samples?: number,
  /** Without it, a program with a secret gets a glance for peeks. */
  fair?: FairPlay,
};

export type ReadCards = { text: string, role: CardsRole, letters?: string };

export type Reading = {
  /** The same for a watch in every frame. */
  watch: number,
  label: string,
  words: string,
  cards: Array<number>,
  trail: Array<number>,
  beside: Beside | null,
};

/** A proved fact that the claim rests on. */
export type Reason = {
  when: string,
  sentence: string,
  /** The first and the last of each stretch. */
  lines: Array<[number, number]>,
};

/** Where a named card can be, for all that the performer knows. */
export type Ring = {
  name: string,
  is_secret: boolean,
  words: string,
  cards: Array<number>,
};

export type Route = {
  moves: Array<string> | null,
  shortest: boolean,
  verdict: "found" | "impossible" | "unknown",
  n: Integer,
  program: string | null,
  /** The cards that the route leaves face up. */
  face_up: Faces | null,
  /** `sentences` as one line. */
  summary: string,
  sentences: Array<string>,
  /** For each move, where it leaves the one card. */
  remarks: Array<string | null>,
  /** The deck that it starts from, as in `52 numbered cards`. */
  start: string,
  /** What was decided in reading the cards. */
  notes: Array<string>,
};

/** The pictures are PNG files in base64. */
export type Scan = {
  original: string,
  sinogram: string,
  plain: string,
  filtered: string,
  /** Of the plain picture, and of the filtered one. */
  errors: [number, number],
};

export type ScanPicture = { angles: number,
  /** In place of a file. */
  is_test_head: boolean };

export type Scene = {
  view: View,
  marked: Array<number>,
  /** It is held back until the spectator is ready. */
  waits: boolean,
} & ({ "cue": "move",
  told: string,
  manner: "plain" | "deal" | "shuffle" | "sleight",
  spelling: {
  word: string,
  pile: number } | null,
} | {
  "cue": "seal" } | {
  "cue": "open",
  text: string,
} | {
  "cue": "say",
  text: string,
} | {
  "cue": "claim",
  told: string,
} | {
  "cue": "refused",
  text: string,
} | {
  "cue": "think",
  told: string,
  options: Options,
} | {
  "cue": "peek",
  cards: Array<number>,
} | {
  "cue": "reveal",
  told: string | null,
} | {
  "cue": "report",
  label: string,
  value: string,
} | {
  "cue": "request",
  need: string,
  prompt: string | null,
  question: string,
  options: Options,
  /** What the seed would pick, for a free choice. */
  any_reply: string | null,
  is_one_of_many: boolean,
  touches: Array<Touch>,
} | {
  "cue": "end",
  outcome: string,
  text: string,
  /** The text of a replay file for the run that was performed, if it was a whole one. */
  replay: string | null,
});

export type Selection = { picks: Array<Integer>, total: Integer };

export type ShownOrder = {
  sentence: string,
  /** Names and values. */
  facts: Array<[string, string]>,
  cycles_svg: string,
  /** From the start, and then after each round. Empty for a large deck. */
  decks: Array<Array<Card>>,
  is_complete: boolean,
};

export type Sight = { rings: Array<Ring>, readings: Array<Reading> };

export type Solution = {
  /** The text with its holes filled and its settings written in. It has been proved. */
  program: string,
  /** Those that are inside no other, in the order of the text. */
  holes: Array<FilledHole>,
  probability: Fraction,
};

export type SolveStack = {
  trick: WrittenTrick,
  /** The cards; or one line for each pile, starting with its name. */
  want: string,
  letters?: string,
};

export type Square = {
  square: Array<Array<Integer>>,
  cards: Array<Faces> | null,
  /** What it forces, if it does. */
  total: Integer | null,
  row_seeds: Array<Integer> | null,
  column_seeds: Array<Integer> | null,
  /** Two whose totals differ, if it does not. */
  selections: Array<Selection> | null,
};

export type Stack = {
  /** The order to start from. */
  deck: Faces,
  n: number,
  /** The positions that the wanted cards take, from 1. */
  set: Array<number>,
  /** The piles as they end, without the empty ones. */
  piles: Record<string, Faces>,
  /** `sentences` as one line. */
  summary: string,
  params: Record<string, Datum>,
  sentences: Array<string>,
  /** The program reads faces, so the cards outside `set` may matter too. */
  looks_at_cards: boolean,
  /** The deck that was rearranged, as in `52 numbered cards`. */
  start: string,
  /** The pile that each wanted order ends on top of. */
  wanted_piles: Array<string>,
  /** What was decided in reading the cards. */
  notes: Array<string>,
};

export type Survey = { steps: Record<string, Array<Finding>>, stopped: string | null };

export type TakeSurvey = { trick: WrittenTrick,
  /** An expression, or nothing. */
  watch: string };

export type Timeline = { frames: Array<Frame>, seed: Integer };

/** A card or a pile that stands for one or two replies. */
export type Touch = {
  card: number | null,
  pile: number | null,
  replies: Array<string>,
  /** The cues that come between the replies. */
  skips: number,
};

export type TurnCards = { cards: number, passes: number,
  /** The one to explain. */
  card: number | null };

export type Turning = { faces: Faces, face_up: Array<boolean>, headline: string, why: Array<string> | null };

export type Unfinished = {
  reason: Limit,
  line: number | null,
  message: string,
  /** What a proof had to keep apart at that line. */
  remembered: Array<string>,
};

/** Whether a trick works. */
export type Verdict = "holds" | "fails" | "unknown";

export type View = { groups: Array<Group> };

export type WriteDeck = {
  /** As `--format` takes it. */
  format: string,
  /** A stack's name, the cards, or the text of a deck file. */
  cards: string,
  /** What the suit letters mean: `english` or `spanish`. */
  letters?: string,
};

export type WrittenTrick = {
  source: string,
  /** Each changed `param`, with its value as it would be typed after `--set name=`. */
  set: {
  [key in string]: string },
  /** Empty for the usual deck; otherwise a number of cards, a stack's name or the cards. */
  deck: string,
  /** Empty for none. It is text because JavaScript's numbers cannot hold every seed. */
  seed: string,
};
