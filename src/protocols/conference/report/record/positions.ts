import type { ConferenceLog, ReportedTerm } from "./log.js";
import { type ReportedSpeech, splitByMove } from "./speeches.js";

/** An option by actor. */
export type TopicSides = ReadonlyMap<string, string>;

/** Where everyone stood on a topic when one of its rounds ended. */
export interface PositionAtTime {
  readonly topic: string;
  readonly round: number;
  readonly said: TopicSides;
  /** From the round's secret ballot, if it had one. */
  readonly held: TopicSides;
}

/** A change of public position. A null cause means that the log shows none. */
export interface PositionShift {
  readonly actor: string;
  readonly topic: string;
  readonly from: string;
  readonly to: string;
  readonly cause: "conceded" | "traded" | "invented" | "provoked" | null;
  readonly speech: ReportedSpeech;
}

export interface Positions {
  /** By topic. */
  readonly first: ReadonlyMap<string, TopicSides>;
  readonly last: ReadonlyMap<string, TopicSides>;
  readonly standings: readonly PositionAtTime[];
  readonly shifts: readonly PositionShift[];
}

export function getSides(positions: ReadonlyMap<string, TopicSides>, topic: string): TopicSides {
  return positions.get(topic) ?? new Map();
}

export function listHolders(sides: TopicSides, option: string): string[] {
  return [...sides].filter(([, held]) => held === option).map(([actor]) => actor);
}

/** Follows every actor's public position, and its secret ballots, through the log. */
export function tracePositions(log: ConferenceLog, speeches: readonly ReportedSpeech[]): Positions {
  const bySeq = new Map(speeches.map((speech) => [speech.seq, speech]));
  const first = new Map<string, Map<string, string>>();
  const last = new Map<string, Map<string, string>>();
  const standings: PositionAtTime[] = [];
  const shifts: PositionShift[] = [];
  let open: { topic: string; round: number; held: Map<string, string> } | undefined;
  let provoked: (ReportedTerm & { readonly target: string }) | undefined;

  function place(on: typeof last, actor: string, { topic, option }: ReportedTerm): void {
    on.set(topic, (on.get(topic) ?? new Map<string, string>()).set(actor, option));
  }

  function take(actor: string, term: ReportedTerm, cause: PositionShift["cause"], speech: ReportedSpeech): void {
    const from = last.get(term.topic)?.get(actor);
    if (from !== undefined && from !== term.option) {
      shifts.push({ actor, topic: term.topic, from, to: term.option, cause, speech });
    }
    place(last, actor, term);
  }

  function hear(speech: ReportedSpeech, isOwnChoice: boolean): void {
    const { actor, move } = speech;
    if (move.kind === "accept") {
      for (const party of [actor, move.target]) {
        for (const term of [move.give, move.get]) take(party, term, "traded", speech);
      }
    } else if (move.kind === "concede") {
      take(actor, move, "conceded", speech);
    } else if (move.kind === "argue" && move.adds) {
      take(actor, move, "invented", speech);
    } else if ("option" in move) {
      const asked = provoked?.target === actor && provoked.topic === move.topic && provoked.option !== move.option;
      take(actor, move, asked ? "provoked" : isOwnChoice ? "conceded" : null, speech);
    }
    if (provoked?.target === actor) provoked = undefined;
  }

  function endRound(): void {
    if (open) standings.push({ ...open, said: new Map(last.get(open.topic)) });
    open = undefined;
  }

  for (const event of log) {
    const speech = bySeq.get(event.seq);
    // A free actor that moves while it challenges somebody has still chosen to, and its notes say why.
    for (const part of speech ? splitByMove(speech) : []) hear(part, "inReply" in event);
    if (event.type === "declared") {
      for (const { actor, positions } of event.positions) {
        for (const [topic, option] of Object.entries(positions)) {
          for (const on of [first, last]) place(on, actor, { topic, option });
        }
      }
    } else if (event.type === "round") {
      endRound();
      if (event.topic !== null) open = { topic: event.topic, round: event.round, held: new Map() };
    } else if (event.type === "balloted" && event.option !== null && event.topic === open?.topic) {
      open.held.set(event.actor, event.option);
    } else if (event.type === "chaired" && event.move.kind === "provoke") {
      provoked = event.move;
    }
  }
  endRound();
  return { first, last, standings, shifts };
}
