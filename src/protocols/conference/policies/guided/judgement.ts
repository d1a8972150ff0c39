import type { Profile } from "../../../../core/profile.js";
import type { ActContext, Voice } from "../../../../core/protocol.js";
import type { Random } from "../../../../core/random.js";
import type { Appraiser } from "../../../../mind/appraisers.js";
import type { Candidate } from "../../../../mind/choose.js";
import type { Attempt, Chose } from "../../../../mind/events.js";
import type { Memory } from "../../../../mind/memory.js";
import type { Mind } from "../../../../mind/mind.js";
import type { Script } from "../../../../mind/speak.js";
import type { Term } from "../../../../mind/topic.js";
import type { SpeechWriter } from "../../../../mind/writers.js";
import type { Move } from "../../moves/index.js";
import type { Room } from "../../rules/room.js";

/** An actor's answer to a question of yes or no, and who gave it. */
export interface Assent {
  readonly agrees: boolean;
  /** `fallback`: the model gave no usable answer, which is never a yes. */
  readonly by: Exclude<Chose["by"], "person">;
  /** The model's probabilities of yes and of no. */
  readonly stated?: readonly number[];
}

/** The moves that an actor chooses among in a turn, and who put them forward. */
export interface ProposedMoves {
  readonly by: Exclude<Chose["by"], "person">;
  readonly candidates: readonly Candidate<Move>[];
  /** Those that broke the mandate, or that a reviewer had sent back. */
  readonly refused?: readonly Move[];
  /** Words that were dropped since they gave a secret away. */
  readonly withheld?: readonly Attempt[];
}

/** The decisions that the acts in this folder leave open. Each is given what code advises. */
export interface Judgement {
  readonly appraiser: Appraiser;
  proposeMoves(
    mind: Mind,
    room: Room,
    recalled: readonly Memory[],
    advised: readonly Candidate<Move>[],
    voice: Voice | null,
  ): Promise<ProposedMoves>;
  /** Whether to sign the room's draft. */
  decideSignature(mind: Mind, room: Room, advised: boolean, voice: Voice | null): Promise<Assent>;
  /** Whether to promise an ally to hold out for a term. `keenness` is from 0 to 1. */
  decidePromise(mind: Mind, room: Room, term: Term, keenness: number, context: ActContext): Promise<Assent>;
  scriptSpeech(mind: Mind, room: Room, move: Move, profile: Profile, random: Random): Script;
  /** How the set words of the chair or a caucus are put in the speaker's manner. Null to read them out as written. */
  pickRewriter(room: Room, sentences?: number): SpeechWriter | null;
}
