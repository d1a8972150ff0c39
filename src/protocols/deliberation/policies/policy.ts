import type { Survey } from "../../../core/descriptor.js";
import type { Message, Question } from "../../../core/model.js";
import type { Voice, VoiceRequest } from "../../../core/protocol.js";
import type { Random } from "../../../core/random.js";
import type { PlacedPassage } from "../../../mind/passages.js";
import type {
  DeliberationEvent,
  DeliberationNoted,
  DocumentFinding,
  Objection,
  StartingPosition,
  Synthesised,
} from "../rules/events.js";
import type { DeliberationState } from "../rules/state.js";

/** All that an act has to work with. */
export interface WritingTurn {
  readonly actor: string;
  readonly view: DeliberationState;
  readonly voice: Voice;
  readonly random: Random;
  readonly policy: DeliberationPolicy;
}

/** What came of reading one portion. `failed`: the reply was unusable, which is not the same as having no objection. */
export interface DocumentReview {
  readonly findings: DocumentFinding[];
  readonly refused: string[];
  readonly failed: boolean;
}

/** What the synthesiser has read, shortened to fit its window. */
export interface SynthesisInput {
  readonly perspectives: readonly string[];
  readonly objections: readonly Objection[];
}

export type Synthesis = Pick<Synthesised, "recommendation" | "responses" | "reversal" | "lean">;

/** How a model is asked for each move. There is no `none` or `person`: a deliberation is only a model's words. */
export interface DeliberationPolicy {
  readonly temperature: number;
  /** The text, or nothing if it is noise. */
  keepUsable(text: string, prefill?: string): string;
  /** The system message, which is the same for every seat. */
  writeBackground(turn: WritingTurn): Message;
  /** Problems in what the model wrote, for the memo. */
  checkProse?(turn: WritingTurn, events: readonly DeliberationEvent[]): DeliberationNoted[];
  /** `text` is the documents' tokens, and `shared` those that open every prompt. */
  estimate(size: Record<"roles" | "rounds" | "text" | "shared" | "portions", number>): Survey["estimates"]["free"];
  readonly frame: {
    suggestRoles(turn: WritingTurn): Promise<string[]>;
    readonly proposalLimits: WritingLimits;
  };
  readonly review: {
    /** A model skims a portion much longer than this, whatever its window. */
    readonly portionTokens: number;
    countFewestPortions(tokens: number): number;
    readPortion(turn: WritingTurn, text: Message, portion: readonly PlacedPassage[]): Promise<DocumentReview>;
    describeFinding(finding: DocumentFinding): string;
  };
  /** `talk` is what the role heard from earlier roles, ready for the prompt. */
  givePerspective(
    turn: WritingTurn,
    start: StartingPosition,
    talk: string,
  ): Promise<{ text: string; notes: DeliberationNoted[] }>;
  readonly challenge: {
    readonly showsObjections: boolean;
    /** Added to each task. */
    readonly guidance: string;
    getLimits(stem: string): WritingLimits;
    /** An earlier challenge as the model wrote it. */
    restoreStem(text: string, stem: string): string;
  };
  readonly synthesis: {
    describeObjection(objection: Objection): string;
    write(turn: WritingTurn, input: SynthesisInput): Promise<Synthesis>;
  };
  readonly audit: {
    /** The first choice means that the response deals with the objection. */
    buildQuestion(objection: string, response: string): Question;
    /** Whether an opening "Yes" or "No" alone settles which perspectives a recommendation follows. */
    readonly trustsOpeningWord: boolean;
  };
}

export type WritingLimits = Pick<VoiceRequest, "prefill" | "sentences" | "maxTokens">;
