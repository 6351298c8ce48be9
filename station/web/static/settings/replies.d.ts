// The replies of the routes that only the settings page calls.

declare namespace Api {
  interface Routes {
    "/api/look/logo": Look;
    "/api/look/reset": Look;
    "/api/settings": Settings & Saved;
    "/api/settings/back": Saved;
    "/api/settings/pin": unknown;
    "/api/settings/try": unknown;
    "/api/settings/try-output": unknown;
    "/api/settings/welcome": { new: boolean };
    "/api/settings/invitation": Invitation;
    "/api/settings/join": Saved;
    "/api/settings/join/preview": JoinPreview;
    "/api/language": string[];
    "/api/wifi": Wifi;
    "/api/wifi/join": Wifi;
    "/api/wifi/hotspot": Wifi;
    "/api/wifi/nearby": { name: string; signal: number; locked: boolean }[];
  }

  type Keys = Record<string, unknown>;
  interface Setting {
    name: string;
    kind: "text" | "secret" | "number" | "flag" | "one" | "list" | "games" | "section" | "named";
    default: unknown;
    optional: boolean;
    low: number | null;
    high: number | null;
    options: (string | number)[];
    parts: Setting[];
  }
  interface Difference {
    path: string[];
    before: unknown;
    after: unknown;
  }
  interface Settings {
    seen: string;
    start: string;
    file: string;
    file_is: "running" | "edited" | "spoilt";
    form: Setting[];
    values: Keys;
    game_titles: Record<string, string>;
    game_forms: Setting[];
    games: Keys;
    earlier: { number: number; faults: string[] | null; changes: Difference[] }[];
    pin_is_fixed: boolean;
    has_wifi: boolean;
    new: boolean;
  }
  interface Saved {
    restarting: boolean;
  }
  interface Invitation {
    code: string | null;
    problem: string | null;
  }
  interface JoinPreview {
    station: string;
    changes: Difference[];
    files_taken: string[];
    files_removed: string[];
    python_missing: string[];
  }
  interface Wifi {
    network: string | null;
    hotspot: string | null;
    on_hotspot: boolean;
    moving_to: string | null;
    problem: string | null;
    address: string;
  }
}
