import { groupBy } from "../../../../core/groups.js";
import type { Noted, Overridden, Revalued } from "../../../../mind/events.js";
import { computeWorth, withinMandate } from "../../../../mind/mandate.js";
import { findRevaluation } from "../../../../mind/mind.js";
import { quoted } from "../../../../report/prose.js";
import { saidBy } from "../../moves/talks.js";
import { conference } from "../../protocol.js";
import { listMoves } from "../../rules/events.js";
import type { Conference } from "../../rules/state.js";
import { type ConferenceEventByType, type ConferenceLog, cachePerLog } from "../record/log.js";
import type { Proceedings } from "../record/proceedings.js";
import { formatPoints, quoteTerm, shorten } from "./naming.js";

type Act = ConferenceEventByType<"spoke" | "polled" | "voted" | "whispered" | "caucused" | "chaired" | "balloted">;

const ACTS = new Set(["spoke", "polled", "voted", "whispered", "caucused", "chaired", "balloted"]);

/** What lay behind one act of a free actor or chair. */
export interface Thought {
  readonly actor: string;
  readonly notes: string;
  readonly values: readonly (Revalued & { readonly before: number | undefined })[];
  /** Where what it said and what it believed differ. */
  readonly bluffs: readonly string[];
  readonly overrides: readonly Overridden[];
}

/** Read before the act is folded, while the package that it refuses is still on the table. */
function findHoldout({ room, minds }: Conference, act: Act): string[] {
  const actor = minds.get(act.actor)?.actor;
  const refuses =
    act.type === "spoke"
      ? listMoves(act).some(({ kind }) => kind === "offer" || kind === "leave")
      : "accepts" in act && !act.accepts && !act.unanswered;
  if (!refuses || !room.draft || actor?.walkAway === undefined) return [];
  if (!withinMandate(actor, room.draft, room.attached)) return [];
  const worth = formatPoints(computeWorth(actor, room.draft, room.attached));
  return [
    `Holds out against a package that they could sign: worth ${worth} to them, with a limit of ${formatPoints(actor.walkAway)}.`,
  ];
}

function findPretence({ room }: Conference, act: Act, holds: Noted["holds"] = {}): string[] {
  const { topic } = room.round;
  if (act.type !== "spoke" || topic === null) return [];
  const [said, held] = [saidBy(room, act.actor, topic), holds[topic]];
  if (said === undefined || held === undefined || said === held) return [];
  const name = (option: string): string => quoteTerm({ ...room.setting, topics: room.topics }, { topic, option });
  return [`Backs ${name(said)} aloud, and privately thinks ${name(held)} best.`];
}

function findPoints({ minds }: Conference, { actor: name, item }: Revalued): number | undefined {
  const mind = minds.get(name);
  const earlier = mind && findRevaluation(mind, item);
  return earlier?.points ?? ("topic" in item ? mind?.actor.scores?.[item.topic]?.[item.option] : undefined);
}

/** By the `seq` of the act. Empty for a public log, and for a run with no free actor. */
export const readThoughts: (log: ConferenceLog) => ReadonlyMap<number, Thought> = cachePerLog((log) => {
  const thoughts = new Map<number, Thought>();
  if (!log.some(({ type }) => type === "noted" || type === "overridden")) return thoughts;
  const state = conference.initial();
  const steps = groupBy(log, ({ step }) => step);
  let values: Thought["values"] = [];
  for (const event of log) {
    if (event.type === "revalued") values = [...values, { ...event, before: findPoints(state, event) }];
    const step = steps.get(event.step) ?? [];
    // A chair's step may first sum up the topic that it leaves.
    const act = event === step.findLast(({ type }) => ACTS.has(type)) ? (event as Act) : undefined;
    const holdouts = act ? findHoldout(state, act) : [];
    conference.fold(state, event);
    if (!act) continue;
    const noted = step.find((each) => each.type === "noted");
    const overrides = step.filter((each) => each.type === "overridden");
    const bluffs = noted ? [...holdouts, ...findPretence(state, act, noted.holds)] : [];
    thoughts.set(act.seq, {
      actor: act.actor,
      notes: step.some(({ type }) => type === "reflected") ? "" : (noted?.notes ?? ""),
      values,
      bluffs,
      overrides,
    });
    values = [];
  }
  return thoughts;
});

/** What an actor now thinks that an option or a rider is worth, and why. */
export function describeValue(
  { setting, riders }: Proceedings,
  { item, points, before, reason }: Thought["values"][number],
): string {
  const words = riders.find(({ id }) => "rider" in item && id === item.rider)?.words ?? "";
  const name = "rider" in item ? `rider ${item.rider} (${shorten(words)})` : quoteTerm(setting, item);
  const change = before === undefined ? "" : `, where it had ${formatPoints(before)}`;
  return `Values ${name} at ${formatPoints(points)}${change}${reason ? `: ${quoted(reason)}` : ""}.`;
}
