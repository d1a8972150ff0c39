/** Names the files of a workspace by their content, so that equal workspaces have equal names. */
export type Snapshot = string;

/** What commands may reach besides their copy. Only the user grants it: never a scenario, and never a model. */
export interface Access {
  /** The user's folder. The copy takes its place, so that absolute paths in it lead to the copy. */
  readonly folder?: string;
  /** Installed dependencies under `folder`, which are lent read-only and not copied. */
  readonly lent?: readonly string[];
  /** The credential files under `folder`, which are not copied. Their values are hidden in what commands print. */
  readonly credentials?: readonly string[];
  /** The path of `folder` in its repository, from which Git reads the paths in a patch. */
  readonly prefix?: string;
  readonly network?: boolean;
  /** The names of variables to pass on. Their values are never stored. */
  readonly env?: readonly string[];
  /** More folders to show read-only, such as a toolchain, and files under `folder` that the copy leaves out. */
  readonly read?: readonly string[];
  /** Run in a copy, but with all of the user's rights. */
  readonly unsandboxed?: boolean;
}

export interface Command {
  /** For `sh -c`. */
  readonly line: string;
  readonly snapshot: Snapshot;
  /** Files that a set-up command made. They lie under the snapshot's, and are no part of it. */
  readonly layer?: Snapshot;
  readonly seconds: number;
  /**
   * What the result's snapshot is: the workspace with the command's `changes` to files that are not ignored, or the
   * `layer` with all that it wrote. By default its writing is thrown away.
   */
  readonly keep?: "changes" | "layer";
  readonly access: Access;
}

export interface Ran {
  /** Null when it was stopped at its time limit. */
  readonly status: number | null;
  /** Standard output and error together, with the middle left out if they are long. */
  readonly output: string;
  readonly snapshot: Snapshot;
}

export interface Merged {
  readonly snapshot: Snapshot;
  /** Paths that both sides changed in ways that do not fit. The snapshot has `ours` for them. */
  readonly conflicts: readonly string[];
}

/** Snapshots never change, so only `run` needs recording. Paths are relative, with forward slashes. */
export interface Sandbox {
  list(snapshot: Snapshot): Promise<{ readonly path: string; readonly bytes: number }[]>;
  /** Null unless the path is a file of UTF-8 text that a model may see. Each credential in it is masked. */
  read(snapshot: Snapshot, path: string): Promise<string | null>;
  /** Null deletes a file, and as a snapshot is the empty one. The masks that `read` gave become real values again. */
  write(snapshot: Snapshot | null, files: ReadonlyMap<string, string | null>): Promise<Snapshot>;
  /** `snapshot`, with these paths as they are in `other`. */
  take(snapshot: Snapshot, other: Snapshot, paths: readonly string[]): Promise<Snapshot>;
  /** Why a model may not make this change, because it would destroy or expose what the model cannot see. */
  findHarm(
    from: Snapshot,
    to: Snapshot,
    access: Access,
    isAllowed: (path: string) => boolean,
  ): Promise<string | undefined>;
  changed(from: Snapshot, to: Snapshot): Promise<string[]>;
  merge(base: Snapshot, ours: Snapshot, theirs: Snapshot): Promise<Merged>;
  /** The change for a model to read, with credentials masked. */
  diff(from: Snapshot, to: Snapshot): Promise<string>;
  /** The change in the form that `git apply` takes. It holds none of the user's credentials. */
  patch(from: Snapshot, to: Snapshot, prefix?: string): Promise<string>;
  run(command: Command, signal: AbortSignal): Promise<Ran>;
}

/** The path as a snapshot names it. Null if it leads outside the workspace or into Git's own folder. */
export function inside(path: string): string | null {
  const parts = path.split("/").filter((part) => part !== "" && part !== ".");
  const bad = (part: string): boolean => /^(\.\.|\.git)$|[\p{Cc}\\]/iu.test(part) || Buffer.byteLength(part) > 255;
  return path.startsWith("/") || path.length > 1000 || parts.length === 0 || parts.some(bad) ? null : parts.join("/");
}
