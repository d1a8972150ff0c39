import { SCENARIO_FORMATS } from "../../../app/descriptors.js";
import type { Event } from "../../../core/event.js";
import type { Entered } from "../../../core/person.js";
import type { Setup } from "../../../engine/play.fixture.js";
import type { Actor } from "../../../mind/actor.js";
import { computeWorth, withinMandate } from "../../../mind/mandate.js";
import { choseByHand } from "../../../mind/person.js";
import { readScenario } from "../../../scenario/read.js";
import { playHarbour } from "../conference.fixture.js";
import type { Move } from "../moves/index.js";
import { changesFrom, type Package } from "../moves/move.js";
import { conference } from "../protocol.js";
import type { ConferenceEvent } from "../rules/events.js";
import { type Conference, getMind } from "../rules/state.js";
import { draftTime } from "../rules/turn-allowance.js";
import type { ConferenceScenario } from "../schema.js";

/**
 * Words, with the move that they make, so that no reading comes between a script and the coach. The move is the terms
 * that change since the person's last offer, a question to the second actor, or taking what is on the table.
 */
export type ScriptLine = readonly [words: string, move: Package | "ask" | "accept"];

function toMove({ room }: Conference, [words, move]: ScriptLine, asked: Package): Move {
  const { draft } = room;
  if (move === "ask") return { kind: "ask", target: room.setting.seats[1]?.name ?? "", words };
  const changes = changesFrom(draft ?? {}, asked);
  if (draft && (move === "accept" || changes.length === 0)) return { kind: "endorse", package: draft };
  return { kind: "offer", package: asked, changes, ...(!draft && { opening: true }) };
}

/** Nearly what the person asked for or, in the last round, anything that they may sign. */
function isGoodEnough({ room }: Conference, card: Actor, asked: Package): boolean {
  const table = room.draft ?? {};
  const isClose = computeWorth(card, table) >= computeWorth(card, asked) - 3;
  return withinMandate(card, table) && (isClose || draftTime(room) > 0.9);
}

/** Plays a bundled case's first seat by a script. Once that ends, the person stands by their last offer. */
export async function playScript(
  name: string,
  lines: readonly ScriptLine[],
  { patience, before = [], ...setup }: Setup & { patience?: number; before?: readonly Event[] } = {},
) {
  const read = (await readScenario(name, SCENARIO_FORMATS)) as ConferenceScenario;
  const actors = read.actors.map((card, at) =>
    at === 0 || patience === undefined ? card : { ...card, traits: { ...card.traits, patience } },
  );
  const actor = actors[0]?.name ?? "";
  let played: Omit<Awaited<ReturnType<typeof playHarbour>>, "all"> = await playHarbour(
    { ...read, actors },
    { ...setup, people: [actor] },
  );
  let [asked, spoken]: [Package, number] = [{}, 0];
  while (played.run.status === "paused") {
    const { state, store, run } = played;
    const step = conference.next(state).find((each) => each.actor === actor);
    if (!step) throw new Error(run.pause?.reason);
    const card = getMind(state, actor).actor;
    const maySign = withinMandate(card, state.room.draft ?? {});
    let events: ConferenceEvent[] = [
      choseByHand(card, { kind: "vote", accepts: maySign } as const),
      { type: "voted", audience: "all", actor, accepts: maySign },
    ];
    if (step.phase === "answer" && state.room.caucus?.term) {
      const { members: audience, term } = state.room.caucus;
      events = [{ type: "caucused", audience, actor, kind: "refuse", term, text: "No.", wording: "person" }];
    } else if (step.phase === "turn") {
      const line =
        lines[spoken++] ?? (isGoodEnough(state, card, asked) ? ["Agreed.", "accept"] : ["My offer stands.", {}]);
      if (line[1] === "accept" && !maySign) throw new Error(`"${line[0]}" accepts what the person may not sign.`);
      if (typeof line[1] !== "string") asked = { ...asked, ...line[1] };
      const move = toMove(state, line, asked);
      events = [
        choseByHand(card, move),
        { type: "spoke", audience: "all", actor, move, text: line[0], wording: "person" },
      ];
    }
    const entered: Entered = { type: "entered", for: step.id, events };
    await store.post(run.id, [...(spoken === 1 ? before : []), entered]);
    played = await played.resume();
  }
  return { ...played, actor };
}
