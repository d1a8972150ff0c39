import type { Protocol, Step } from "../../core/protocol.js";
import type { Poll } from "./format.js";

export type ToyEvent = { readonly audience: "all" } & (
  | { readonly type: "asked"; readonly poll: Poll }
  | { readonly type: "voted"; readonly actor: string; readonly vote: "aye" | "nay" }
);

export interface ToyState {
  scenario?: Poll;
  poll?: Poll;
  readonly votes: Map<string, "aye" | "nay">;
}

export function listBackers({ votes }: ToyState, option: string): string[] {
  return [...votes].flatMap(([actor, vote]) => (vote === option ? actor : []));
}

export function describeResult(state: ToyState): string | null {
  if (state.votes.size !== state.poll?.voters.length) return null;
  return listBackers(state, "aye").length > state.votes.size / 2 ? "the ayes have it" : "the nays have it";
}

/** A show of hands: the question is put, and each voter says aye with its own chance. */
export const toy: Protocol<Poll, ToyState, ToyEvent, Step, { result: string | null }> = {
  name: "toy",
  initial: () => ({ votes: new Map() }),
  fold(state, event) {
    if (event.type === "started") state.scenario = event.scenario;
    if (event.type === "asked") state.poll = event.poll;
    if (event.type === "voted") state.votes.set(event.actor, event.vote);
  },
  next({ poll, votes }) {
    if (!poll) return [{ id: "ask" }];
    return poll.voters.flatMap(({ name }) => (votes.has(name) ? [] : { id: `vote/${name}`, actor: name }));
  },
  rule: (_, { scenario }) => (scenario ? [{ type: "asked", audience: "all", poll: scenario }] : []),
  async act({ actor }, { poll }, { random }) {
    const chance = poll?.voters.find(({ name }) => name === actor)?.chance ?? 0;
    return [{ type: "voted", audience: "all", actor, vote: random() < chance ? "aye" : "nay" }];
  },
  outcome: (state) => ({ result: describeResult(state) }),
};
