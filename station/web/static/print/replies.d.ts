// The replies of the routes that only this page calls.

declare namespace Api {
  interface Routes {
    "/api/roster/odds": OddsTable[];
  }

  interface Axis {
    label: string;
    values: (string | number)[];
  }
  interface OddsTable {
    title: string;
    chance: string;
    rows: Axis;
    columns: Axis;
    cells: string[][];
    notes: string[];
  }
}
