// The replies of the routes that only this page calls.

declare namespace Api {
  interface Routes {
    "/api/play/offer": Offer;
    "/api/play/rolls": SheetRoll[];
    "/api/play/form": Control[];
    "/api/play/results": PastRoll[];
    "/api/play/again": View;
  }

  interface Offer {
    characters: [id: string, name: string][];
    games: [title: string, rolls: SheetRoll[]][];
  }
  interface PastRoll extends Roll {
    result: Result;
    record: string;
    repeatable: boolean;
  }
}
