// The replies of the routes that only this page calls.

declare namespace Api {
  interface Routes {
    "/api/event": Overview;
    "/api/event/join": View;
    "/api/event/retire": View;
    "/api/event/let-stand": View;
  }

  interface Overview {
    event: string | null;
    other_event: string | null;
    connected: boolean;
    catching_up: boolean;
    gauges: Gauge[];
    ignored: Record<string, number>;
    paused: boolean;
    stations: Station[];
    retired: string[];
    changes: RecentChange[];
    clashes: Clash[];
  }
  interface Station {
    name: string;
    here: boolean;
    state: "ready" | "working" | "rolling" | "paused" | "silent";
    heard: number | null;
    rolling: string;
    people: string[];
    jobs: Job[];
    faults: [part: string, message: string][];
    rules: string;
    odd_rules: boolean;
    unshared: number;
  }
  interface Job {
    id: string;
    label: string;
    seconds: number;
    paused: boolean;
    people: string[];
    left: number | null;
  }
  interface RecentChange {
    what: string;
    station: string;
    waiting: string[];
  }
  interface Clash {
    id: string;
    what: string;
    sides: { record: string; station: string; what: string }[];
  }
}
