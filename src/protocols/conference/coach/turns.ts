import { sum } from "../../../core/groups.js";
import { splitIntoTurns } from "../../../core/turns.js";
import { observe } from "../lens/observe.js";
import type { Move } from "../moves/index.js";
import type { Package } from "../moves/move.js";
import { conference } from "../protocol.js";
import { readFinalState } from "../report/findings/interests.js";
import { type ConferenceLog, type ConferenceLogEvent, cachePerLog } from "../report/record/log.js";
import { listMoves } from "../rules/events.js";
import type { Room } from "../rules/room.js";
import { draftTime } from "../rules/turn-allowance.js";
import { computeStakes, type Stakes } from "./stakes.js";

/** One of the person's turns, with how the bargaining stood. */
export interface OwnTurn {
  readonly number: string;
  readonly seq: number;
  readonly act: "spoke" | "polled" | "voted" | "whispered" | "caucused";
  readonly text: string;
  readonly moves: readonly Move[];
  /** What was on the table as it began, and whether the talks had come to whole packages. */
  readonly table: Package | null;
  readonly onPackages: boolean;
  /** How late it was in the talks on packages, from 0 to 1. */
  readonly time: number;
  /** The terms that they asked for in it, and those that they had last asked for. */
  readonly ask: Package | undefined;
  readonly lastAsk: Package | undefined;
  /** They took what was on the table. */
  readonly accepts: boolean;
  /** What each of the others had last said that it would sign. */
  readonly theirs: ReadonlyMap<string, Package>;
}

/** A finished conference, as the coach goes through it. */
export interface Play extends Stakes {
  readonly log: ConferenceLog;
  readonly turns: readonly OwnTurn[];
}

type Act = Extract<ConferenceLogEvent, { type: OwnTurn["act"] }>;

function isAct(event: ConferenceLogEvent): event is Act {
  return ["spoke", "polled", "voted", "whispered", "caucused"].includes(event.type);
}

/** The terms that an act names or takes. Read once the act has been folded. */
function readTerms(act: Act, room: Room, table: Package | null): { ask?: Package; taken?: Package } {
  if (act.type === "polled") return act.accepts ? { taken: act.package } : { ask: act.instead };
  if (act.type === "voted") return act.accepts && table ? { taken: table } : {};
  if (act.type !== "spoke") return {};
  const moves = listMoves(act);
  const last = moves.findLast((move) => move.kind === "offer" || move.kind === "endorse");
  if (last?.kind === "endorse") return { taken: last.package };
  if (last) return last.changes.length > 0 ? { ask: last.package } : {};
  const takesStand = moves.some((move) => "option" in move || move.kind === "accept");
  return takesStand ? { ask: room.said.get(act.actor) } : {};
}

function listOwnTurns(log: ConferenceLog, name: string): OwnTurn[] {
  const numbered = splitIntoTurns(log, observe(log)).filter(({ actor }) => actor === name);
  const state = conference.initial();
  const { room } = state;
  const theirs = new Map<string, Package>();
  const turns: OwnTurn[] = [];
  let lastAsk: Package | undefined;
  for (const event of log) {
    const { draft: table, drafting: onPackages } = room;
    const time = isAct(event) && onPackages ? draftTime(room) : 0;
    conference.fold(state, event);
    if (!isAct(event)) continue;
    const { ask, taken } = readTerms(event, room, table);
    if (event.actor !== name) {
      const terms = ask ?? taken;
      if (terms) theirs.set(event.actor, terms);
      continue;
    }
    // A private word has no number of its own, so it goes by the person's turn before it.
    const number = numbered.findLast(({ seq }) => seq <= event.seq)?.number ?? numbered[0]?.number ?? "0";
    turns.push({
      ...{ number, seq: event.seq, act: event.type, table, onPackages, time, ask, lastAsk },
      text: event.text ?? (taken ? "Yes." : "No."),
      moves: event.type === "spoke" ? listMoves(event) : [],
      accepts: taken !== undefined,
      theirs: new Map(theirs),
    });
    lastAsk = ask ?? lastAsk;
  }
  return turns;
}

const listPlays = cachePerLog(() => new Map<string, Play>());

export function readPlay(log: ConferenceLog, name: string): Play {
  const plays = listPlays(log);
  const play = plays.get(name) ?? { ...computeStakes(readFinalState(log), name), log, turns: listOwnTurns(log, name) };
  plays.set(name, play);
  return play;
}

/** Whether any of the others was a free actor. The rest act on moves, whatever words come with them. */
export function wereWordsHeeded({ log, others }: Play): boolean {
  return log.some((event) => event.type === "noted" && others.includes(event.actor));
}

/** The turns in which the person named terms. */
export function listOffers({ turns }: Play): (OwnTurn & { readonly ask: Package })[] {
  return turns.filter((turn): turn is OwnTurn & { ask: Package } => turn.ask !== undefined);
}

/** How far the others came towards the person between two turns, on average. Undefined if one named its first terms. */
export function measureTheirMove({ worth }: Play, from: OwnTurn, to: OwnTurn): number | undefined {
  if (to.theirs.size > from.theirs.size) return undefined;
  const gains = [...from.theirs].map(([actor, before]) => worth(to.theirs.get(actor) ?? before) - worth(before));
  return sum(gains) / (gains.length || 1);
}
