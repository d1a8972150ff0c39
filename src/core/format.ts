import type { ZodType } from "zod";

/** Keys and indices, from the top of a scenario as its author wrote it. */
export type Path = readonly PropertyKey[];

/** Reports a fault in the file. `cause` and `fix` are whole sentences. */
export type Complain = (path: Path, cause: string, fix: string) => void;

/** The top-level lists whose items a variant merges one by one, with the keys that identify an item, the main one first. */
export type Keyed = ReadonlyMap<string, readonly [string, ...string[]]>;

/** A scenario of any protocol, as its file was read. */
export interface Scenario {
  readonly protocol: string;
}

/** How one protocol's scenario files are read. */
export interface Format<Read = Scenario, Authored = unknown> {
  /** The scenario as people write it, without `variants`. */
  readonly authored: ZodType<Authored>;
  readonly keyed?: Keyed;
  /** Fills in ids and checks references. */
  resolve(authored: Authored, complain: Complain): Read;
  /** Undoes `resolve`. It is needed only if what was read could not be read again as a file. */
  toAuthored?(scenario: Read): object;
}

/** Infers the authored type from its schema. */
export function defineFormat<Read, Authored>(format: Format<Read, Authored>): Format<Read> {
  return format;
}
