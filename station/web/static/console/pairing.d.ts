// The replies of the routes that only the cards for pairing call.

declare namespace Api {
  interface Routes {
    "/api/console/tabletops": Tabletops;
    "/api/console/tabletops/offer": Tabletops;
    "/api/console/tabletops/unpair": Tabletops;
    "/api/console/pixels": Pixels;
    "/api/console/pixels/search": Pixels;
    "/api/console/pixels/pair": Pixels;
  }

  interface Tabletops {
    origins: string[];
    code: string | null;
  }
  interface Pixels {
    fitted: boolean;
    searching: boolean;
    fault: string;
    dice: Pixel[];
    owners: Record<string, string>;
  }
  interface Pixel {
    id: string;
    name: string;
    kind: string;
    owner: string | null;
    connected: boolean;
    battery: number | null;
  }
}
