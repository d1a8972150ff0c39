import { z } from "zod";
import type { Mind } from "../../../mind/mind.js";
import { type MoveDefinition, type Speaker, textField } from "./definition.js";
import { MOVES, type Move } from "./index.js";
import { getStage, type Stage, type Talks } from "./talks.js";

const DEFINITIONS: readonly MoveDefinition<Move>[] = Object.values(MOVES);

export function getDefinition({ kind }: Pick<Move, "kind">): MoveDefinition<Move> {
  return MOVES[kind];
}

/** Any move as it is written. It is flat, with every field present, since every provider's structured output takes that. */
export const writtenMoveSchema = z.object({
  kind: z.enum(Object.keys(MOVES)),
  ...Object.fromEntries(DEFINITIONS.flatMap(({ schema }) => Object.entries(schema))),
  point: textField,
});

/** A written move. The fields that it leaves out are empty. */
export type WrittenMove = { readonly kind: string; readonly [field: string]: unknown };

/** The lines that explain to a person the moves of the stage that the talks are at. */
export function listMenu(talks: Talks): string[] {
  return DEFINITIONS.flatMap(({ stages }) => stages[getStage(talks)]?.menu ?? []);
}

/** A line for a model on every move. They are the same at every stage, so that a provider can cache them. */
export function explainMoves(): string[] {
  return [...new Set(DEFINITIONS.flatMap(({ stages }) => Object.values(stages).flatMap(({ prompt }) => prompt ?? [])))];
}

const OUT_OF_STAGE: Record<Stage, string> = {
  topic: "That move cannot be made while one topic is being debated.",
  trade: "The trade must be answered first.",
  draft: "That move cannot be made in talks on whole packages.",
};

/** Why the rules do not allow a move now. Undefined if they do. */
export function explainIllegal(talks: Talks, actor: string, move: Move): string | undefined {
  const definition = getDefinition(move);
  const stage = getStage(talks, actor);
  if (talks.departed.includes(actor)) return "You have walked out, so you can do no more.";
  if ("target" in move && talks.departed.includes(move.target)) return `${move.target} has walked out.`;
  return definition.stages[stage] ? definition.forbid?.(talks, actor, move) : OUT_OF_STAGE[stage];
}

/** The legal move that was written, or the reason why there is none. */
export function readMove(written: WrittenMove, speaker: Speaker): Move | string {
  const { talks, mind } = speaker;
  if (!Object.hasOwn(MOVES, written.kind)) return "There is no such kind of move.";
  const fields = writtenMoveSchema.parse(written);
  const stage = getStage(talks, mind.actor.name);
  for (const definition of DEFINITIONS) {
    const move = definition.stages[stage] && definition.read(fields, speaker);
    if (move) return explainIllegal(talks, mind.actor.name, move) ?? move;
  }
  return getDefinition(fields as Pick<Move, "kind">).stages[stage]
    ? "The move does not name the actors or options that it needs."
    : OUT_OF_STAGE[stage];
}

export function keepsMandate({ actor }: Mind, move: Move): boolean {
  return !getDefinition(move).breaksMandate?.(actor, move);
}
