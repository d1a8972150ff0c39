import type { Descriptor } from "../core/descriptor.js";
import type { Cue } from "../core/person.js";
import type { Played } from "../engine/play.fixture.js";
import { askWaitingPerson } from "./people.js";

/** Plays on, with a person who picks the first reading of whatever `say` gives, or another, until it gives nothing. */
export async function sitThrough<P extends Played<unknown, unknown, never, unknown>>(
  protocol: Descriptor["protocol"],
  played: P,
  say: (cue: Cue, actor: string) => string | [typed: string, reading: number] | undefined,
): Promise<P> {
  const answered = await askWaitingPerson(
    played.store,
    { protocol } as Descriptor,
    played.run.id,
    async (actor, cue) => {
      const said = say(cue, actor);
      if (said === undefined) return null;
      const [typed, reading] = typeof said === "string" ? [said, 0] : said;
      const read = cue.read(typed);
      if (typeof read === "string") throw new Error(read);
      return read[reading] ?? null;
    },
  );
  return answered ? sitThrough(protocol, (await played.resume()) as P, say) : played;
}
