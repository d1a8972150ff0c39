import type { EngineEvent, Logged } from "../../../core/event.js";
import { own } from "../../../core/groups.js";
import { CONVINCING } from "../../../mind/mind.js";
import type { Term, Topic } from "../../../mind/topic.js";
import { listTerms, type Package } from "../moves/move.js";
import { type ConferenceEvent, listMoves } from "../rules/events.js";
import type { ConferenceScenario } from "../schema.js";

type PositionLog = readonly Logged<ConferenceEvent | EngineEvent<ConferenceScenario>>[];

/** A signer that left all of its first positions, with no trade to show for it and no evidence that moved it. */
export interface Capitulation {
  readonly actor: string;
  /** How many first positions it had. */
  readonly positions: number;
}

/** An actor that has gone this share of the way along a range has not met its rival: it has gone over to it. */
const WHOLE_WAY = 0.8;

/**
 * How far an outcome is from an actor's first position, judged by everyone's first positions alone. It is `kept` if it is
 * that position, or lies beyond it on a range; `split` if the rivals had to move too; and `lost` if it is a rival's.
 */
export function judgeGround(
  { range }: Pick<Topic, "range">,
  first: string,
  outcome: string,
  firsts: readonly string[],
): "kept" | "split" | "lost" {
  if (outcome === first) return "kept";
  if (!range) return firsts.includes(outcome) ? "lost" : "split";
  const distance = Number(outcome) - Number(first);
  const gaps = firsts.map((each) => (Number(each) - Number(first)) * Math.sign(distance));
  const furthest = Math.max(...gaps);
  if (furthest > 0) return Math.abs(distance) >= WHOLE_WAY * furthest ? "lost" : "split";
  return Math.min(...gaps) < 0 ? "kept" : "split";
}

/** The terms of a package that an actor won in the talks: an option of its own invention, or its price in a trade. */
export function termsWon(log: PositionLog, actor: string, choice: Package): Term[] {
  const declared = log.find((event) => event.type === "declared")?.positions ?? [];
  const isFirstOf = (name: string, { topic, option }: Term): boolean =>
    declared.some((each) => each.actor === name && own(each.positions, topic) === option);
  const asked = log.flatMap((event): Term[] => {
    if (event.type !== "spoke") return [];
    const { actor: speaker } = event;
    return listMoves(event).flatMap((move): Term[] => {
      if (move.kind === "argue") return speaker === actor && move.adds !== undefined ? [move] : [];
      if (move.kind !== "accept" || ![speaker, move.target].includes(actor)) return [];
      const [partner, price] = speaker === actor ? [move.target, move.get] : [speaker, move.give];
      // A partner that promises what it wanted all along pays nothing.
      return isFirstOf(partner, price) ? [] : [price];
    });
  });
  return listTerms(choice).filter((term) =>
    asked.some((each) => each.topic === term.topic && each.option === term.option),
  );
}

/**
 * Whether something that the actor heard accounts for its leaving `first` for the term: news that convinced it or
 * came before it gave way, or another's point that convinced it and changed its secret ballot or its word. A free
 * actor shows it by valuing either option again, with a reason.
 */
function wasPersuaded(log: PositionLog, actor: string, first: string, { topic, option }: Term): boolean {
  const news = new Set<number>();
  let newsFavours = false;
  let convinced = false;
  const favours = (about: string | undefined, isFor: boolean): boolean => about === (isFor ? option : first);
  for (const event of log) {
    if (event.type === "injected" && (event.point.topic === topic || event.alsoOn?.includes(topic))) {
      if (event.audience !== "all" && !event.audience.includes(actor)) continue;
      news.add(event.seq);
      newsFavours ||= favours(event.point.option, event.point.side === "for");
    } else if (event.type === "appraised" && event.actor === actor) {
      const telling = event.appraisals.filter(
        (each) => each.topic === topic && Math.abs(each.weight) >= CONVINCING && favours(each.option, each.weight > 0),
      );
      if (telling.some(({ heard }) => news.has(heard))) return true;
      convinced ||= telling.length > 0;
    } else if (event.type === "balloted" && event.actor === actor && event.topic === topic) {
      if (convinced && event.option !== first) return true;
    } else if (event.type === "noted" && event.actor === actor) {
      if (newsFavours && (own(event.holds ?? {}, topic) ?? first) !== first) return true;
    } else if (event.type === "revalued" && event.actor === actor && "topic" in event.item) {
      if (event.item.topic === topic && [first, option].includes(event.item.option) && event.reason) return true;
    } else if (event.type === "spoke" && event.actor === actor) {
      for (const move of listMoves(event)) {
        if (move.kind !== "concede" || move.topic !== topic) continue;
        const credits = move.point !== undefined && move.point.source !== actor;
        if (newsFavours || (convinced && credits)) return true;
      }
    }
  }
  return false;
}

/** Whether the deal carries a rider that the actor proposed, or last valued as a gain. */
function hasWonRider(log: PositionLog, actor: string, riders: readonly string[] = []): boolean {
  const acts = log.filter((event) => "actor" in event && event.actor === actor);
  return riders.some((id) => {
    const valued = acts.findLast(
      (event) => event.type === "revalued" && "rider" in event.item && event.item.rider === id,
    );
    if (valued?.type === "revalued") return valued.points > 0;
    return acts.some(
      (event) => event.type === "spoke" && listMoves(event).some((move) => move.kind === "rider" && move.id === id),
    );
  });
}

/** Those who accepted the final package, kept none of their first positions, and lost most of them for no reason. */
export function findCapitulations(log: PositionLog): Capitulation[] {
  const count = log.findLast((event) => event.type === "counted");
  const topics = log.find((event) => event.type === "opened")?.setting.topics ?? [];
  const declared = log.find((event) => event.type === "declared")?.positions ?? [];
  if (!count) return [];
  const firstsOn = new Map(topics.map(({ id }) => [id, declared.flatMap((each) => own(each.positions, id) ?? [])]));
  return declared.flatMap(({ actor, positions }) => {
    const stakes = topics.flatMap((topic) => {
      const [first, option] = [own(positions, topic.id), own(count.package, topic.id)];
      if (first === undefined || option === undefined) return [];
      const ground = judgeGround(topic, first, option, firstsOn.get(topic.id) ?? []);
      return [{ first, ground, term: { topic: topic.id, option } }];
    });
    if (!count.accepted.includes(actor) || stakes.some(({ ground }) => ground === "kept")) return [];
    const lost = stakes.filter(
      ({ ground, first, term }) => ground === "lost" && !wasPersuaded(log, actor, first, term),
    );
    if (2 * lost.length <= stakes.length || termsWon(log, actor, count.package).length > 0) return [];
    if (hasWonRider(log, actor, count.riders)) return [];
    // A second brief is a new mandate, as when news takes away the actor's fallback.
    const briefs = log.filter((event) => event.type === "briefed" && event.actor === actor);
    return briefs.length > 1 ? [] : [{ actor, positions: stakes.length }];
  });
}
