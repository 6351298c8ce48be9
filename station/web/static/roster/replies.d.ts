// The replies of the routes that only this page calls.

declare namespace Api {
  interface Routes {
    "/api/roster/enrol": Crew;
    "/api/roster/number": Crew;
    "/api/roster/number-everyone": Crew;
    "/api/roster/import": Import;
    "/api/roster/runs": Archive;
    "/api/roster/runs/bring-back": Archive;
  }

  interface Import {
    summary: string;
    losses: string[];
    doubts: Doubt[];
    digest: string;
    characters: Imported[];
    problems: { row: number; message: string }[];
    warnings: string[];
    seen_by_players: string[];
    missing: string[];
    columns: Column[];
    fields: Record<string, string>;
    sheet: string;
    sheets: string[];
  }
  interface Doubt {
    row: number;
    name: string;
    was: string;
    why: string;
    same: boolean;
    answered: boolean;
  }
  interface Imported {
    row: number;
    name: string;
    badge: string | null;
    stats: Record<string, number>;
    stats_in_words: string;
    state: "new" | "changed" | "unchanged";
    notes: string[];
  }
  interface Column {
    letter: string;
    heading: string;
    use: string;
    examples: string[];
  }
  interface Archive {
    runs: { number: number; name: string; results: number; current: boolean }[];
    added: string[];
    by_hand: Record<string, string[]>;
  }
}
