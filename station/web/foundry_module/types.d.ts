// Only the type checker reads this file.

interface SettingConfig {
  "dice-station.code": string;
}

declare namespace DiceStation {
  interface Dice {
    sides: number;
    count: number;
  }
  interface Wanted {
    dice: Dice[];
    name: string;
    secret: boolean;
  }
}
