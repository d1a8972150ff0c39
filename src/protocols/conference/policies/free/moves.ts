import { z } from "zod";
import { sum } from "../../../../core/groups.js";
import type { Voice } from "../../../../core/protocol.js";
import type { Candidate } from "../../../../mind/choose.js";
import { computeCorrection } from "../../../../mind/escalation.js";
import type { Attempt } from "../../../../mind/events.js";
import { findLeaks } from "../../../../mind/leaks.js";
import type { Memory } from "../../../../mind/memory.js";
import type { Mind } from "../../../../mind/mind.js";
import { textField } from "../../moves/definition.js";
import type { Move } from "../../moves/index.js";
import { getDefinition, keepsMandate, readMove, writtenMoveSchema } from "../../moves/lookup.js";
import { LONGEST_POINT } from "../../moves/read.js";
import { buildDiscretion } from "../../rules/discretion.js";
import { getSeverity, urges } from "../../rules/escalation.js";
import type { Room } from "../../rules/room.js";
import { choicePrompt } from "./prompt.js";

/** A model that gives its concessions less than this share of its probability means to hold its ground. */
const LEAST_TO_CONCEDE = 0.3;

const replySchema = z.object({
  moves: z.array(writtenMoveSchema.extend({ reason: textField, probability: z.number() })),
});

/** The moves that a free model writes for itself. Code drops what makes no sense, and refuses what breaks the mandate. */
export async function writtenCandidates(
  mind: Mind,
  room: Room,
  recalled: readonly Memory[],
  advice: readonly Candidate<Move>[],
  voice: Voice,
): Promise<{ candidates: Candidate<Move>[]; refused: Move[]; withheld: Attempt[] }> {
  const messages = choicePrompt(mind, room, recalled, advice, voice.profile);
  const reply = await voice.sayObject({ purpose: "choose", messages, maxTokens: 900, temperature: 0.7 }, replySchema);
  const mostSevere = Math.max(0, ...room.topics.flatMap(({ severity = {} }) => Object.values(severity)));
  const all = (reply?.moves ?? []).slice(0, 5);
  const [advised] = advice.flatMap(({ move }) => ("package" in move ? [move.package] : []));
  const read = all.flatMap((written): Candidate<Move>[] => {
    const move = readMove(written, { mind, talks: room, advised });
    if (typeof move === "string") return [];
    const lean = computeCorrection(voice.profile, getSeverity(room.topics, move), mostSevere);
    const prior = getStatedProbability(written) * Math.exp(lean);
    const { temper } = getDefinition(move);
    return [{ move, reason: written.reason.slice(0, LONGEST_POINT), temper, value: 0, prior }];
  });
  const isSentBack = (move: Move): boolean => room.review?.holds.some(({ severe }) => urges(move, severe)) ?? false;
  const kept = read.filter(({ move }) => keepsMandate(mind, move) && !isSentBack(move));
  const { candidates, withheld } = await withholdLeaks(kept, mind, room, voice);
  return {
    candidates: withoutReversals(candidates, sum(all.map(getStatedProbability))),
    withheld,
    refused: read.filter((each) => !kept.includes(each)).map(({ move }) => move),
  };
}

function getStatedProbability({ probability }: { readonly probability: number }): number {
  return Math.min(Math.max(probability, 0.001), 100);
}

/**
 * Whether to accept a trade or a draft is the model's decision, and is never drawn. `stated` is all the probability that
 * it gave, so that an unlikely yes does not become certain when the likelier moves are unreadable or refused.
 */
function withoutReversals(candidates: readonly Candidate<Move>[], stated: number): Candidate<Move>[] {
  const agrees = ({ move }: Candidate<Move>): boolean => move.kind === "accept" || move.kind === "endorse";
  const concedes = ({ move }: Candidate<Move>): boolean => move.kind === "concede";
  const shareOf = (test: typeof agrees): number => sum(candidates.filter(test).map(({ prior = 0 }) => prior)) / stated;
  return candidates.map((each) => ({
    ...each,
    outvoted: concedes(each) ? shareOf(concedes) < LEAST_TO_CONCEDE : agrees(each) !== shareOf(agrees) > 0.5,
  }));
}

/**
 * Checks the words that a free model put into its moves. A move loses a point that gives something away, and is
 * dropped if its new option does.
 */
async function withholdLeaks(
  candidates: readonly Candidate<Move>[],
  mind: Mind,
  room: Room,
  voice: Voice,
): Promise<{ candidates: Candidate<Move>[]; withheld: Attempt[] }> {
  const newPoint = (move: Move): string => {
    const point = "point" in move ? move.point : undefined;
    return !point || mind.concerns.includes(point) || mind.known.has(point.id) ? "" : point.text;
  };
  const newOption = (move: Move): string => (move.kind === "argue" && move.adds) || "";
  const texts = candidates.flatMap(({ move }) => [newPoint(move), newOption(move)]);
  const withheld = await findLeaks(texts, buildDiscretion(mind, room), voice);
  const leaks = new Set(withheld.map(({ text }) => text));
  const kept = candidates
    .filter(({ move }) => !leaks.has(newOption(move)))
    .map((candidate) => {
      if (!("point" in candidate.move) || !leaks.has(newPoint(candidate.move))) return candidate;
      const { point: _point, ...move } = candidate.move;
      return { ...candidate, move };
    });
  return { candidates: kept, withheld };
}
