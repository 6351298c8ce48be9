// The replies of the routes that only this page calls.

declare namespace Api {
  interface Routes
    extends Record<
      `/api/tray/${"teach" | "remove" | "undo" | "forget" | "area" | "adjust" | "count"}`,
      { message?: string }
    > {
    "/api/tray/lessons": Lessons;
  }

  /** The routes that teach the camera. Each says what it did. */
  type Teaching = `/api/tray/${"teach" | "remove" | "undo" | "forget" | "area" | "adjust" | "count" | "photo"}`;
  interface Lessons {
    lessons: { lesson: string; label: string; instruction: string }[];
    learnt: { id: string; title: string }[];
    undo: "lesson" | "removal" | null;
    knows: string;
    area: Box;
    marked_elsewhere: boolean;
    locked: boolean;
  }
}
