import { changesFrom, listTerms, type Package } from "../../moves/move.js";
import { conference } from "../../protocol.js";
import type { Setting } from "../../rules/events.js";
import type { ConferenceLog, ReportedTerm } from "../record/log.js";
import { getOptionText } from "./naming.js";

/** A change in what an actor said that it wanted, or would sign. */
export interface ConcessionStep {
  readonly actor: string;
  /** The event in which it was said. */
  readonly seq: number;
  readonly from: Package;
  readonly to: Package;
  readonly changes: readonly ReportedTerm[];
}

export function describeStep(setting: Setting, { from, changes }: ConcessionStep): string {
  return changes
    .map(({ topic, option }) =>
      [from[topic] ?? "", option].map((each) => getOptionText(setting, { topic, option: each })),
    )
    .map((pair) => pair.join(" → "))
    .join("; ");
}

/** Every actor's public moves in order, from its first positions. The first position that it takes on a topic does not count as a move. */
export function listSteps(log: ConferenceLog): ConcessionStep[] {
  const state = conference.initial();
  const { room } = state;
  const asks = new Map<string, Package>();
  const steps: ConcessionStep[] = [];
  function note(actor: string, seq: number, wanted: Package = {}): void {
    const from = { ...wanted, ...room.first.get(actor), ...asks.get(actor) };
    const to = { ...from, ...wanted };
    asks.set(actor, to);
    const changes = changesFrom(from, to);
    if (changes.length > 0) steps.push({ actor, seq, from, to, changes });
  }
  for (const event of log) {
    const answered = room.answers.length;
    conference.fold(state, event);
    const answer = room.answers.slice(answered).at(-1);
    if (answer) note(answer.actor, event.seq, answer.accepts ? answer.package : answer.instead);
    else if (event.type === "voted" && event.accepts) note(event.actor, event.seq, room.draft ?? {});
    else if (event.type === "spoke" && !room.drafting) {
      for (const [actor, said] of room.said) if (listTerms(said).length > 0) note(actor, event.seq, said);
    }
  }
  return steps;
}
