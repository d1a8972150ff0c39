import type { Actor } from "../../../mind/actor.js";
import { crossesRedLine } from "../../../mind/mandate.js";
import { type Point, type Term, topicById } from "../../../mind/topic.js";
import { type MoveDefinition, type Speaker, textField, type Written } from "./definition.js";
import type { Stand } from "./move.js";
import { buildPoint, FILLER, findOption, findTarget, findTerm } from "./read.js";
import { saidBy, type Talks, takePosition } from "./talks.js";

/** The fields of a move that takes a position on the topic in hand. */
export const standFields = { option: textField, newOption: textField, target: textField };

type WrittenStand = Written<typeof standFields>;

/** What every move that takes a position has in common. */
export const STAND = {
  schema: standFields,
  breaksMandate: (actor: Actor, move: Stand): boolean => crossesRedLine(actor, move),
  listUrged: (move: Stand): Term[] => [move],
  apply: (talks: Talks, actor: string, move: Stand): void => takePosition(talks, actor, move),
};

/** The `stages` of a move that takes a position, which is open whenever no trade awaits an answer. */
export function inDebate(prompt: string): MoveDefinition<unknown>["stages"] {
  return { topic: { prompt }, draft: { prompt } };
}

export function readNewOption({ newOption }: WrittenStand): string {
  return FILLER.test(newOption) ? "" : newOption.trim().replace(/\s+/g, " ");
}

/** The option that a written move names, on the topic in hand unless it names another, and where the speaker and its target stood before. */
export function readPositions(
  written: WrittenStand,
  speaker: Speaker,
): { term: Term; own?: string; target?: string; theirs?: string } | undefined {
  const { mind, talks } = speaker;
  const named = written.option || readNewOption(written);
  const id = (named.includes(":") && findTerm(talks, named)?.topic) || talks.round.topic;
  if (id === null) return undefined;
  const topic = topicById(talks.topics, id);
  const own = saidBy(talks, mind.actor.name, topic.id);
  const option = named === "" ? own : findOption(topic, named);
  if (option === undefined) return undefined;
  const target = findTarget(written.target, speaker);
  return { term: { topic: topic.id, option }, own, target, theirs: target && saidBy(talks, target, topic.id) };
}

/**
 * Reads a move that backs a listed option. Whatever its writer called it, it is a concession if it leaves a position
 * (`from`), and otherwise support if it names somebody who backs the same option (`ally`).
 */
export function readBacking(
  written: WrittenStand,
  speaker: Speaker,
): { term: Term; from?: string; ally?: string; made: { readonly point?: Point } } | undefined {
  const read = ["argue", "support", "concede"].includes(written.kind) && readPositions(written, speaker);
  if (!read) return undefined;
  const { term, own, target, theirs } = read;
  const made = buildPoint(written.point, speaker, term, "for");
  if (own !== undefined && own !== term.option) return { term, made, from: own };
  return { term, made, ally: theirs === term.option ? target : undefined };
}
