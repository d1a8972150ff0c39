import type { Question } from "../core/model.js";
import type { Voice } from "../core/protocol.js";
import type { Mind } from "./mind.js";

/** An actor's answer to a question of yes or no, and who gave it. */
export interface Assent {
  readonly agrees: boolean;
  /** `fallback`: the model gave no usable answer, which is never a yes. */
  readonly by: "model" | "code" | "fallback";
  /** The model's probabilities of yes and of no. */
  readonly stated?: readonly number[];
}

/** Code decides for a guided model from its appraisals, so it has nothing to go on when the model has given none. */
export function isMute(mind: Mind, voice: Voice | null): boolean {
  return voice?.profile.latitude === "guided" && mind.mute === true;
}

/**
 * A free model is asked, and agrees only if it finds the question's first choice the likelier. Nothing is drawn, since
 * a draw would sometimes record the opposite. For any other actor, `byRule` decides.
 */
export async function askAssent(
  mind: Mind,
  voice: Voice | null,
  purpose: string,
  question: () => Question,
  byRule: () => boolean,
): Promise<Assent> {
  if (isMute(mind, voice)) return { agrees: false, by: "fallback" };
  if (voice?.profile.latitude !== "free") return { agrees: byRule(), by: "code" };
  const [stated] = await voice.weigh(purpose, [question()]);
  if (!stated) return { agrees: false, by: "fallback" };
  const [yes = 0, no = 0] = stated;
  return { agrees: yes > no, by: "model", stated };
}
