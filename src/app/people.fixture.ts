import type { Cue } from "../core/person.js";
import type { Played } from "../engine/play.fixture.js";
import type { Entry } from "./entry.js";
import { takeEntry } from "./people.js";

/** Plays on, with a person who confirms the first reading of whatever `say` gives, until it gives nothing. */
export async function sitThrough<P extends Played<unknown, unknown, never, unknown>>(
  protocol: Entry["protocol"],
  played: P,
  say: (cue: Cue, actor: string) => string | undefined,
): Promise<P> {
  const answered = await takeEntry(played.store, { protocol } as Entry, played.run.id, async (actor, cue) => {
    const typed = say(cue, actor);
    if (typed === undefined) return null;
    const read = cue.read(typed);
    if (typeof read === "string") throw new Error(read);
    return read[0] ?? null;
  });
  return answered ? sitThrough(protocol, (await played.resume()) as P, say) : played;
}
