import type { MistakeKind } from "../../../core/coaching.js";
import type { Move } from "../moves/index.js";
import { changesFrom, type Package } from "../moves/move.js";
import type { OwnTurn } from "./turns.js";

/** A mistake, with the turn as the coach would have played it. */
export interface Finding {
  readonly kind: MistakeKind;
  readonly turn: OwnTurn;
  readonly comment: string;
  /** NaN where no figure can be put on it. */
  readonly cost: number;
  readonly words: string;
  /** Absent where only the words would differ. */
  readonly moves?: readonly Move[];
}

/** The moves that ask for these terms in that turn. None while single topics are debated. */
export function offerInstead({ table, onPackages }: OwnTurn, choice: Package): Move[] | undefined {
  if (!onPackages) return undefined;
  const changes = changesFrom(table ?? {}, choice);
  if (changes.length === 0) return [{ kind: "endorse", package: choice }];
  return [{ kind: "offer", package: choice, changes, ...(!table && { opening: true }) }];
}

export function getKey({ kind, turn }: Finding): string {
  return `${kind}/${turn.seq}`;
}
