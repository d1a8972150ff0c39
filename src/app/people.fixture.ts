import type { Descriptor } from "../core/descriptor.js";
import type { SeatTurn } from "../core/person.js";
import type { Played } from "../engine/play.fixture.js";
import { askWaitingPerson } from "./people.js";

type Said = string | [typed: string, reading: number] | undefined;

/** Plays on, with a person who picks the first reading of whatever `say` gives, or another, until it gives nothing. */
export async function sitThrough<P extends Played<unknown, unknown, never, unknown>>(
  protocol: Descriptor["protocol"],
  played: P,
  say: (turn: SeatTurn, actor: string) => Said | Promise<Said>,
): Promise<P> {
  const answered = await askWaitingPerson({ ...played, id: played.run.id }, { protocol }, async (turn) => {
    const said = await say(turn, turn.actor);
    if (said === undefined) return null;
    const [typed, reading] = typeof said === "string" ? [said, 0] : said;
    const read = await turn.read(typed);
    if (typeof read === "string") throw new Error(read);
    return read[reading] ?? null;
  });
  return answered ? sitThrough(protocol, (await played.resume()) as P, say) : played;
}

/** The first of some entries that can be read. */
export async function findReadable(turn: SeatTurn, entries: readonly string[]): Promise<string | undefined> {
  for (const entry of entries) if (typeof (await turn.read(entry)) !== "string") return entry;
  return undefined;
}
