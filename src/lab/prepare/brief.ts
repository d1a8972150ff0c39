import type { Findings, Rehearsal, WeighedPackage } from "../../core/advice.js";
import type { Document } from "../../core/document.js";
import type { Ground } from "../../core/ground.js";
import type { Labels } from "./labels.js";

/** What a brief is written from. */
export interface Material {
  /** The user's paragraph. */
  readonly text: string;
  /** `answer` is null where the assumption holds. */
  readonly answers: readonly { readonly text: string; readonly assumption: string; readonly answer: string | null }[];
  readonly documents: readonly Document[];
  readonly grounds: readonly Ground[];
  /** What was not read. */
  readonly caveats?: readonly string[];
  /** What the drafter decided, and where it fell short. */
  readonly notes?: readonly string[];
  /** How the model has done in tests of deciding as people do. */
  readonly tested?: string;
  readonly findings: Findings;
  readonly rehearsals: readonly Rehearsal[];
  /** What the user asked of an earlier brief. */
  readonly question?: string;
  /** The user's own proposal, as they typed it and as it was read. */
  readonly proposal?: { readonly text: string; readonly weighed: WeighedPackage };
}

/** Something that a claim can rest on. */
export interface Source {
  /** Such as `D3` for a passage, or `R2.5` for the fifth turn of the second rehearsal. */
  readonly id: string;
  readonly kind: "user" | "document" | "guess" | "finding" | "turn";
  /** Such as "lease.pdf, page 3". */
  readonly place: string;
  readonly text: string;
  /** Of a turn: who spoke, what they did by it, and the indices of the rehearsal and the turn. */
  readonly turn?: {
    readonly speaker: string;
    readonly action: string;
    readonly rehearsal: number;
    readonly at: number;
  };
}

/** `answer` holds the reply to a follow-up question or to the user's own proposal. */
export const SECTIONS = [
  "answer",
  "summary",
  "plan",
  "objections",
  "people",
  "withhold",
  "questions",
  "trust",
] as const;

export type SectionName = (typeof SECTIONS)[number];

export interface Claim {
  readonly section: SectionName;
  /** A few words in bold. It may be empty, as may `say`. */
  readonly lead: string;
  readonly text: string;
  /** Words to say at the table. */
  readonly say: string;
  /** Words that are in a source, whose id is `source`. */
  readonly quote: { readonly text: string; readonly source: string } | null;
  /** For an objection: the id of the user's turn after which the objector came round. */
  readonly answeredAt: string | null;
  /** The ids of its sources. */
  readonly sources: readonly string[];
}

/** A row of the table that the user takes into the room. Its figures are the writer's judgement. */
export interface Rung {
  readonly term: string;
  readonly open: string;
  readonly aim: string;
  readonly limit: string;
}

/** What a writer, a model or code, settles. */
export interface Advice {
  readonly writer: "model" | "code";
  /** Empty when code writes, whose table is `opening` and `settle`. */
  readonly ladder: readonly Rung[];
  /** The packages on the agenda that are nearest to the ladder's opening and aim. */
  readonly opening: WeighedPackage | null;
  readonly settle: WeighedPackage | null;
  readonly claims: readonly Claim[];
  /** The claims that failed their checks twice. */
  readonly dropped: number;
  /** The documents' passages for which the writer's window had no room. */
  readonly unseen?: number;
  /** The brief's fixed words, in its language. */
  readonly labels: Labels;
}

/** What `prepare` writes for someone who has a meeting coming. */
export interface Brief extends Advice, Omit<Material, "text" | "documents"> {
  /** Every turn, and whatever else a claim cites. */
  readonly sources: readonly Source[];
}
