import { z } from "zod";
import {
  buildEntered,
  createTurnError,
  findWaiting,
  requireHint,
  requirePlan,
  requireReadings,
  withTurn,
} from "../app/seat.js";
import { planRequest } from "../app/service/requests.js";
import { formatRoom, type SeatTurn } from "../core/person.js";
import type { Store } from "../core/store.js";

export const seatRequest = z.strictObject({
  id: z.string().describe("The id of a run that waits for a person."),
  text: z.string().optional().describe("What the person says, word for word."),
  words: z.string().optional().describe("The reading of that text which the person has confirmed, as it was shown."),
  hint: z.boolean().optional().describe("Ask for advice, which the debrief records."),
  plan: planRequest.optional(),
});

type SeatRequest = z.infer<typeof seatRequest>;

/** The turn for which a run waits, as its person may see it. Empty when it waits for nobody. */
export async function describeWaitingTurn(store: Store, id: string, withCard: boolean): Promise<string[]> {
  const waiting = await findWaiting(store, id);
  if (!waiting) return [];
  const { cue, actor } = waiting;
  const card = withCard ? [...cue.brief, "", ...cue.help, ""] : [];
  return [...card, ...formatRoom(cue), "", `${actor} is asked: ${cue.question}`, "The seat tool takes their answer."];
}

async function answer(store: Store, id: string, turn: SeatTurn, request: SeatRequest): Promise<string[] | null> {
  const { text, words, hint, plan } = request;
  const told = [...(plan ? await requirePlan(turn, plan) : []), ...(hint ? [await requireHint(turn)] : [])];
  if (text === undefined) return told.length > 0 ? told : describeWaitingTurn(store, id, true);
  const readings = await requireReadings(turn, text);
  if (words === undefined && (told.length > 0 || !readings[0]?.harmless)) {
    const confirm =
      "Nothing is said yet. Ask the person which of these they mean, and send it as `words` with the same text:";
    return [...told, confirm, ...readings.map((reading) => reading.words)];
  }
  await store.post(id, [await buildEntered(turn, text, { words })]);
  return null;
}

/** What to tell the client, or null once a move has been made and the run can play on. */
export async function answerSeat(store: Store, id: string, request: SeatRequest): Promise<string[] | null> {
  const waiting = await findWaiting(store, id);
  if (!waiting) throw createTurnError();
  return withTurn(store, id, waiting, (turn) => answer(store, id, turn, request));
}
