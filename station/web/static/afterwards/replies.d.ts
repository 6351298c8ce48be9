// The replies of the routes that only this page calls.

declare namespace Api {
  interface Routes {
    "/api/afterwards/fairness": { sets: Finding[] };
    "/api/afterwards/restore": { message: string };
  }

  type Share = [label: string, count: number, fair: number];
  interface Finding {
    station: string;
    what: string;
    verdict: string;
    reason: string;
    bars: Share[];
  }
}
