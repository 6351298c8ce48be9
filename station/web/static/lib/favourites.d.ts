// The replies of the routes that the formula builder calls.

declare namespace Api {
  interface Routes {
    "/api/formula": { mistake: string | null };
    "/api/favourites": Favourites;
    "/api/favourites/save": Favourites;
    "/api/favourites/remove": Favourites;
    "/api/favourites/roll": View;
  }

  interface RecentFormula {
    formula: string;
    target: number | null;
  }
  interface Favourite extends RecentFormula {
    id: string;
    name: string;
    owner: string | null;
  }
  interface Favourites {
    favourites: Favourite[];
    recent: RecentFormula[];
  }
}
