// The replies of the routes that only this page calls.

declare namespace Api {
  interface Routes {
    "/api/player": OwnPage;
    "/api/player/form": Control[];
  }

  interface OwnPage {
    name: string;
    meters: Meter[];
    marks: string[];
    rolls: SheetRoll[];
    procedures: OtherRoll[];
    details: Detail[];
    notices: [label: string, value: string][];
    asked: string | null;
    owed: string[];
    waiting: Owed[];
  }
}
