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
  interface OfferedLesson {
    lesson: string;
    label: string;
    instruction: string;
    about: "dice" | "beads" | "tray";
  }
  interface Lessons {
    lessons: OfferedLesson[];
    learnt: { id: string; title: string }[];
    undo: "lesson" | "removal" | null;
    knows: string;
    area: Box;
    marked_elsewhere: boolean;
    locked: boolean;
  }
}
