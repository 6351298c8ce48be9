// The replies of the routes that only this page calls.

declare namespace Api {
  interface Routes {
    "/api/console/now": Now;
    "/api/console/spread": Spread | null;
    "/api/console/party": Party;
    "/api/console/party/member": { name: string; rolls: SheetRoll[]; procedures: OtherRoll[]; details: Detail[] };
    "/api/console/party/nudge": { record: string; words: string };
    "/api/console/games": Game[];
    "/api/console/form": Control[];
    "/api/console/call": View;
    "/api/console/log": Entry[];
    "/api/console/reveal": View;
    "/api/console/put-away": View;
    "/api/console/sheets": SheetsByKind;
    "/api/console/sheet": Sheet;
    "/api/console/sheet/add": { id: string };
    "/api/console/sheet/edit": { id: string; warnings: string[] };
    "/api/console/sheet/removal": { id: string; losses: string[] };
    "/api/console/sheet/remove": { id: string; losses: string[] };
    "/api/console/link": Link;
    "/api/console/link/withdraw": { id: string };
    "/api/console/files": GameFile[];
    "/api/console/files/examples": { name: string; text: string }[];
    "/api/console/files/text": { text: string };
    "/api/console/files/check": ChangePreview;
    "/api/console/files/removal": ChangePreview;
    "/api/console/files/save": { name: string };
    "/api/console/files/remove": { name: string };
  }

  interface GameFile {
    name: string;
    editable: boolean;
    present: boolean;
    has_earlier: boolean;
  }
  /** What saving or removing a game file would do. */
  interface ChangePreview {
    name: string;
    seen: string;
    faults: string[];
    remarks: string[];
    gone: string[];
    new: string[];
  }

  interface Now {
    table: RefereesRoll;
    screen: RefereesRoll;
    owed: Owed[];
    paused: boolean;
    version: number;
  }
  interface RefereesRoll extends Roll {
    confided: string[];
    record: string | null;
  }
  interface Party {
    members: Member[];
    found: number;
    everyone: number;
    games: [name: string, title: string][];
  }
  interface Member {
    id: string;
    name: string;
    badge: string;
    meters: Meter[];
    marks: string[];
    owes: string[];
    asked: boolean;
  }
  interface Game {
    title: string;
    procedures: Procedure[];
  }
  interface Procedure {
    name: string;
    title: string;
    rolled: boolean;
  }
  type SheetLine = [id: string, name: string, detail: string];
  type SheetsByKind = Record<string, SheetLine[]>;
  interface Sheet {
    id: string;
    fields: Values & { name: string };
    groups: [title: string, controls: Control[]][];
    more: [title: string, controls: Control[]][];
    warnings: string[];
  }

  /** A record as the log shows it. */
  interface Entry {
    id: string;
    kind: string;
    at: number;
    station: string;
    who: string[];
    changes: string[];
    title?: string;
    headline?: string;
    tone?: Tone;
    reason?: string;
    lines?: string[];
    confided?: string[];
    answers?: Answer[];
    hidden?: boolean;
    secret: boolean;
    amendment?: { how: string; reason: string } | null;
    undone: boolean;
    undone_because: string;
    undone_by: string | null;
    replaced: boolean;
    replacing_undo: string | null;
    part_of_correction: boolean;
    flagged: boolean;
    archived: boolean;
  }
  interface Answer {
    text: string;
    source: string;
    photo?: string | null;
    prompt?: string;
    tallies: Ask["tallies"];
  }
}
