import { computeState } from "../../../../core/view.js";
import type { Term } from "../../../../mind/topic.js";
import { list } from "../../../../report/prose.js";
import { inventedTerms } from "../../lens/hindsight.js";
import type { Package } from "../../moves/move.js";
import { conference } from "../../protocol.js";
import { findAlly } from "../../rules/alliances.js";
import { worthTo } from "../../rules/briefs.js";
import { urges } from "../../rules/escalation.js";
import { listMoves } from "../../rules/events.js";
import type { Conference } from "../../rules/state.js";
import { listEvents } from "../record/log.js";
import type { Proceedings } from "../record/proceedings.js";
import type { Finding } from "./finding.js";
import { quoteTerm } from "./naming.js";

/** Null for a package with an option that an actor invented, unless this actor has valued it. */
export type DealWorth = number | null;

/** How one actor's demands moved, in its own scores as they were at the end. */
export interface DemandHistory {
  readonly actor: string;
  /** Its first positions, then each package that it said it would sign. A worth that repeats is given once. */
  readonly asks: readonly DealWorth[];
  /** The package on the table. */
  readonly tabled: DealWorth | undefined;
  readonly walkAway: number | undefined;
}

/** The private side of the bargaining, which only the private report shows. */
export interface Bargaining {
  readonly demands: readonly DemandHistory[];
  /** What came of each caucus. */
  readonly caucuses: readonly Finding[];
  /** What the escalation filter did. */
  readonly holds: readonly Finding[];
  readonly alliances: { readonly formed: number; readonly broken: number };
}

const BARGAINING = new Set([
  "opened",
  "briefed",
  "valued",
  "revalued",
  "declared",
  "chaired",
  "round",
  "caucused",
  "spoke",
  "polled",
  "voted",
]);

export function buildBargaining(proceedings: Proceedings): Bargaining {
  const state = computeState(
    conference,
    proceedings.log.filter(({ type }) => BARGAINING.has(type)),
  );
  const { alliances } = state.room;
  return {
    demands: traceDemands(state, proceedings),
    caucuses: findCaucuses(state, proceedings),
    holds: findHolds(proceedings),
    alliances: { formed: alliances.length, broken: alliances.filter(({ ended }) => ended?.by).length },
  };
}

function traceDemands({ room, minds }: Conference, { tabled, scenario }: Proceedings): DemandHistory[] {
  const scored = new Set(scenario.actors.flatMap(({ name, scores }) => (scores ? [name] : [])));
  return [...minds].flatMap(([name, { actor, revaluations }]) => {
    if (!scored.has(name)) return [];
    const worth = (choice: Package, riders: readonly string[] = []): DealWorth => {
      const added = riders.reduce((sum, id) => sum + (actor.riders?.[id] ?? 0), 0);
      const isUnvalued = (term: Term): boolean =>
        !revaluations.some(({ item }) => "topic" in item && item.topic === term.topic && item.option === term.option);
      if (inventedTerms(room, choice).some(isUnvalued)) return null;
      return Number((worthTo(actor, room.topics, choice) + added).toPrecision(6));
    };
    const signable = room.answers
      .filter((answer) => answer.actor === name)
      .flatMap(({ accepts, package: asked, riders, instead, insteadRiders }) =>
        accepts ? [worth(asked, riders)] : instead ? [worth(instead, insteadRiders)] : [],
      );
    const asks = [worth(room.first.get(name) ?? {}), ...signable].filter((each, at, all) => each !== all[at - 1]);
    return [{ actor: name, asks, tabled: tabled && worth(tabled, room.attached), walkAway: actor.walkAway }];
  });
}

function findHolds({ log, setting, speeches }: Proceedings): Finding[] {
  return listEvents(log, "held").map(({ seq, actor, severe, milder }) => {
    const speech = speeches.find((each) => each.seq > seq);
    const fate = !speech
      ? "It waits for review"
      : listMoves(speech).some((move) => urges(move, severe))
        ? "It was allowed"
        : "It was not made";
    return {
      text: `The escalation filter held a move by ${actor} for ${quoteTerm(setting, severe)}, since ${quoteTerm(setting, milder)} is milder and serves it as well. ${fate}.`,
      speeches: speech ? [speech.number] : [],
    };
  });
}

function findCaucuses({ room }: Conference, { log, setting, speeches, isOver }: Proceedings): Finding[] {
  const alliances = [...room.alliances];
  return listEvents(log, "caucused").flatMap(
    ({ kind, actor, audience: [host, guest], term, unanswered }): Finding[] => {
      const cause = quoteTerm(setting, term);
      if (unanswered) return [{ text: `${host} met ${guest}, and the model of ${actor} gave no usable answer.` }];
      if (kind === "refuse" && actor === host) return [{ text: `${host} met ${guest}, and offered no promise.` }];
      if (kind === "refuse")
        return [{ text: `${host} asked ${guest} to hold out together for ${cause}, and was turned down.` }];
      const alliance = kind === "join" ? alliances.shift() : undefined;
      if (!alliance) return [];
      const { ended } = alliance;
      const formed = `${list([host, guest])} promised to hold out together for ${cause}.`;
      if (!ended) return [{ text: `${formed} ${isOver ? "Both kept their word." : "The alliance still stands."}` }];
      const act = log.find(({ seq }) => seq === ended.seq);
      const speech = speeches.find(({ seq }) => seq === ended.seq);
      const how = act?.type === "voted" ? "at ratification" : speech?.during ? "in debate" : "over a draft without it";
      const fate = ended.by
        ? `${ended.by} broke with ${findAlly(alliance, ended.by)} ${how}.`
        : `Both gave it up ${how}.`;
      return [{ text: `${formed} ${fate}`, speeches: speech ? [speech.number] : [] }];
    },
  );
}
