/** A passage of the minutes, with the numbers of the speeches that it rests on. */
interface Cited {
  readonly turns: readonly number[];
}

/** The meeting written up by a model from the public record. It holds only what passed code's checks against that record. */
export interface Minutes {
  /** Empty if it failed the checks. */
  readonly summary: string;
  /** The last package's term on a topic, in the parties' words. Riders are never reworded. */
  readonly clauses: readonly (Cited & { readonly topic: string; readonly text: string })[];
  readonly exchanges: readonly (Cited & { readonly party: string; readonly gave: string; readonly got: string })[];
  readonly reservations: readonly (Cited & { readonly party: string; readonly text: string })[];
  /** What kept the parties apart, or what a deal leaves open. */
  readonly gaps: readonly (Cited & { readonly text: string })[];
  readonly recommendations: readonly (Cited & {
    readonly action: string;
    readonly owner: string;
    readonly firstStep: string;
    readonly why: string;
  })[];
}

export interface Minuted {
  readonly type: "minuted";
  readonly audience: "all";
  readonly actor: string;
  readonly minutes: Minutes;
}
