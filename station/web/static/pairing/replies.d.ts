// The replies of the routes that only the cards for pairing call.

declare namespace Api {
  interface Routes {
    "/api/console/tabletops": Tabletops;
    "/api/console/tabletops/offer": Tabletops;
    "/api/console/tabletops/unpair": Tabletops;
  }

  interface Tabletops {
    origins: string[];
    code: string | null;
  }
}
