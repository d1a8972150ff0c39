import type { ZodType } from "zod";
import type { Answer, Question, Reply, SayRequest } from "./model.js";
import type { Profile } from "./profile.js";

/** A request as a protocol writes it. The engine adds the seed, and keeps `purpose` with the recorded call. */
export interface VoiceRequest extends Omit<SayRequest, "seed" | "schema"> {
  readonly purpose: string;
  /** Streams the text to the operator as it is written. */
  readonly live?: boolean;
  /** If this one request is refused, as for its length, the reply is empty and says why, and the run goes on. */
  readonly mayFail?: boolean;
}

/** An actor's model, as an act sees it: every call is budgeted and recorded, and replayed on resumption. */
export interface Voice {
  readonly profile: Profile;
  say(asking: VoiceRequest): Promise<Reply>;
  /** Asks for an object, and once more with the error if the reply does not fit. Null when neither fits. */
  sayObject<T>(asking: VoiceRequest, schema: ZodType<T>): Promise<T | null>;
  /** Answers are cached by model and question. An empty batch costs nothing. */
  weigh(purpose: string, questions: readonly Question[]): Promise<Answer[]>;
}
