// The replies of the routes that only this page calls.

declare namespace Api {
  interface Routes {
    "/api/phone/frame": { ticket: string; state: TrayState | null; marks: Mark[] };
    "/api/phone/photo": { accepted: boolean; marks: Mark[] };
  }

  /** A piece, as it was read. */
  interface Mark {
    box: Box;
    label: string;
    sure: boolean;
  }
}
