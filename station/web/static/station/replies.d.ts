// The replies of the routes that only this page calls.

declare namespace Api {
  interface Routes {
    "/api/tray/mend": Tray;
  }
}
