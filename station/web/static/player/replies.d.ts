// The replies of the routes that only this page calls.

declare namespace Api {
  interface Routes {
    "/api/player": OwnPage;
    "/api/player/form": Control[];
  }

  type OwnField = [game: string, label: string, value: string];
  interface OwnPage {
    name: string;
    sheet: OwnField[];
    notices: [label: string, value: string][];
    asked: string | null;
    owed: string[];
    procedures: [name: string, title: string, game: string][];
  }
}
