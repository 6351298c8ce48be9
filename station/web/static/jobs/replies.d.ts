// The replies of the routes that only this page calls.

declare namespace Api {
  interface Routes {
    "/api/jobs": Story;
    "/api/jobs/open": Story;
    "/api/jobs/move": Story;
    "/api/jobs/import": Import;
  }

  interface Story {
    sheets: StorySheet[];
    gauges: Gauge[];
    controls: Record<string, Control[]>;
    skills: string[];
    stations: string[];
    unheard: string[];
    outputs: string[];
  }
  interface StorySheet {
    id: string;
    fields: Values;
    warnings: string[];
    why_not: string | null;
    closed: boolean;
    back_in: number;
  }
}
