import type { ReactNode } from "react";
import { DIFFICULTIES, type Difficulty } from "../../core/settings.js";
import { type FieldChoice, SelectField } from "./fields.js";
import { capitalised } from "./words.js";

const MANNERS: Readonly<Record<Difficulty, string>> = {
  cooperative: "They give ground early, and return a concession.",
  firm: "They move for a good argument, or for something in return.",
  hardball: "They pocket concessions, and move only at the last moment.",
};

interface DifficultyProps {
  /** The words for choosing none. */
  readonly unset?: string;
  readonly value?: Difficulty;
  onChange(value: Difficulty | undefined): void;
}

export function DifficultyField({ unset = "As their cards have it", value, onChange }: DifficultyProps): ReactNode {
  return (
    <SelectField
      label="How hard is the other side?"
      hint={value && MANNERS[value]}
      choices={[["", unset], ...DIFFICULTIES.map((each): FieldChoice => [each, capitalised(each)])]}
      value={value ?? ""}
      onChange={(chosen) => onChange(DIFFICULTIES.find((each) => each === chosen))}
    />
  );
}
