// What the station's routes answer with. Only the type checker reads this file.
// A page declares the routes that it alone calls in a replies.d.ts of its own.

declare namespace Api {
  /** Each route's reply, by its path. */
  interface Routes {
    "/api/me": { referee: boolean };
    "/api/look": Look;
    "/api/sign-in": unknown;
    "/api/sign-out": unknown;
    "/api/state": View;
    "/api/begin": View;
    "/api/take": View;
    "/api/answer": View;
    "/api/answer/photo": { doubt: string | null; guess: string | null };
    "/api/key": View;
    "/api/abandon": View;
    "/api/withdraw": View;
    "/api/undo": View;
    "/api/correct": View;
    "/api/console/force": View;
    "/api/console/forcible": string[];
    "/api/console/preview": Preview;
    "/api/console/owed": View;
    "/api/console/pause": View;
    "/api/roster": Crew;
    "/api/tray": Tray;
    "/api/tray/correct": Tray;
    "/api/tray/frame": { state: TrayState };
    "/api/tray/photo": Tray & { message?: string };
  }
  type Path = keyof Routes | `${keyof Routes}?${string}`;
  type Reply<P extends Path> = Routes[(P extends `${infer Route}?${string}` ? Route : P) & keyof Routes];

  /** The public view: all that the room may know. */
  interface View extends Roll {
    station: string;
    page: Page;
    chances: Chance[];
    owed: Owed[];
    more_owed: number;
    notice: string;
    faults: { part: string; message: string }[];
    presses: number;
    spread: Spread | null;
    paused: boolean;
    off: boolean;
    booth: Booth | null;
    language: string;
    gauges: Gauge[];
  }
  interface Gauge {
    id: string;
    name: string;
    level: number;
    full: number;
  }

  /** The station's language. A page that stays in English has no `version`. */
  interface Language {
    code: string;
    lines: Record<string, string[]>;
    forms: number[];
    version: string | null;
  }

  /** A roll that is open, or has just closed. */
  interface Roll {
    title: string;
    question: Question | null;
    result: Result | null;
    outcome: Record<string, unknown> | null;
    lines: string[];
    thrown: Thrown | null;
    picture: Track | null;
    answered: number;
    working: Working | null;
  }
  /** As much of a roll as it takes to draw its dice. */
  type RollToDraw = Pick<Roll, "thrown" | "lines"> & Partial<Pick<View, "working" | "spread">>;
  interface ShownDie {
    die: string;
    face: number;
    dropped: boolean;
    rerolled: boolean;
    exploded: boolean;
    hit: boolean;
  }
  interface Working {
    formula: string;
    terms: ShownDie[][];
    total: number | null;
    target: number | null;
  }
  interface Spread {
    formula: string;
    /** Each total and its chance, lowest total first. */
    chances: number[][];
  }
  interface Ask {
    kind: "dice" | "beads" | "choice" | "number";
    prompt: string;
    groups: { name: string; count: number }[];
    sides: number;
    colours: string[];
    tallies: { label: string; most: number; yes_or_no: boolean }[];
    options: { name: string; label: string }[];
    low: number;
    high: number;
    secret_to: string | null;
    note: string;
  }
  interface Question extends Ask {
    id: string;
    example: string;
  }
  type Tone = "success" | "failure" | "alarm" | "neutral";
  interface Result {
    id: string;
    headline: string;
    tone: Tone;
  }
  interface Thrown {
    kind: string;
    sides: number;
    groups: string[][];
    /** The name of each of `groups`, or "" where it is not known. */
    names: string[];
  }
  interface Track {
    places: string[];
    markers: [label: string, place: number][];
  }
  interface Chance {
    option: string;
    text: string;
  }
  interface Owed {
    id: string;
    label: string;
    people: string[];
    seconds: number;
    left: number;
    paused: boolean;
    hidden: boolean;
  }

  /** How the pages look. `logo` is the picture's address, which changes when the picture does. */
  interface Look {
    theme: string;
    event: string;
    logo: string;
    sound: boolean;
    themes: string[];
  }

  /** What the keys are doing. */
  interface Page {
    kind: "menu" | "question" | "result";
    title: string;
    hint: string;
    text: string[];
    rows: Row[];
    slots: Slot[];
    spots: Spot[];
    qr: string;
    countdown: Owed | null;
    call: string;
  }
  interface Row {
    key: string;
    label: string;
    detail: string;
    current: boolean;
    ticked: boolean | null;
  }
  interface Slot {
    label: string;
    value: string;
    current: boolean;
  }
  /** Left, top, right and bottom, in fractions of the picture. */
  type Box = number[];
  interface Spot {
    box: Box;
    label: string;
    doubtful: boolean;
  }

  interface Booth {
    showing: "attract" | "play" | "result" | "closed" | "staff" | "totals";
    title: string;
    totals: Totals;
    scene: string;
    story: string;
    throw: Ask | null;
    buttons: { key: string; label: string }[];
    one_button: boolean;
    resets_in: number | null;
  }
  interface Totals {
    plays: number;
    finishes: number;
    walk_offs: number;
    plots: Plot[];
  }
  interface Plot {
    scene: string;
    axis: string;
    throws: number;
    bars: Bar[];
  }
  interface Bar {
    value: number;
    seen: number;
    expected: number;
  }

  /** What a correction, a force or an undo would do. */
  interface Preview {
    headline: string | null;
    asks: string | null;
    changes_in_words: string[];
    lost: ResultLine[];
    lost_count: number;
    restored: ResultLine[];
  }
  interface ResultLine {
    id: string;
    title: string;
    headline: string;
  }

  /** One field of a form. */
  interface Control {
    kind: "number" | "text" | "flag" | "one" | "many";
    name: string;
    label: string;
    required?: boolean;
    default?: Value;
    unset?: string;
    low?: number;
    high?: number;
    /** Null for a list that depends on something not yet picked. */
    options?: [value: string, label: string][] | null;
  }
  type Value = string | number | boolean | string[] | null | undefined;
  type Values = Record<string, Value>;

  interface Character {
    id: string;
    name: string;
    badge: string | null;
    chip: string | null;
    stats: Record<string, number>;
    stats_in_words: string;
  }
  interface Crew {
    characters: Character[];
    enrolling: string[];
  }

  type TrayState = "moving" | "covered" | "empty" | "still";
  interface Tray {
    camera: boolean;
    state: TrayState | null;
    photo_at?: number | null;
    profile?: string;
    reading: Reading | null;
  }
  interface Reading {
    question: string;
    picture: string;
    accepted: boolean;
    text: string | null;
    doubt: string | null;
    advice: string | null;
    choices: { key: string; label: string }[] | null;
  }
}
