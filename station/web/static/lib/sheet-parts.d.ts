// The parts of a character's sheet, as the console's and the player's routes send them.

declare namespace Api {
  interface Meter {
    field: string;
    label: string;
    value: number;
    low: number;
    high: number;
    /** The top of a meter that has one of its own, such as full health. */
    full: number | null;
  }
  /** A procedure that one character begins through its form. */
  interface OtherRoll {
    heading: string;
    label: string;
    procedure: string;
    /** The argument that takes the character. */
    actor: string;
  }
  /** What one tap rolls. */
  interface SheetRoll extends OtherRoll {
    value: number | null;
    picks: Values;
    /** Whether it can begin with no more said. */
    ready: boolean;
  }
  type Detail = [game: string, label: string, value: string];
}
