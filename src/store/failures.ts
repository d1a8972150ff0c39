import { DissensusError } from "../core/errors.js";

function getCode(error: unknown): string {
  return error instanceof Error && "code" in error ? String(error.code) : "";
}

export function isBusy(error: unknown): boolean {
  return getCode(error).startsWith("SQLITE_BUSY");
}

export function damaged(what: string, cause: unknown): DissensusError {
  return new DissensusError(
    "store.damaged",
    `${what} is damaged.`,
    "Restore the database from a backup, or move it away or set DISSENSUS_HOME to another folder to start afresh.",
    { cause },
  );
}

/** Turns an error of SQLite or the file system that a user can mend into one that says how. Others pass unchanged. */
export function explainError(cause: unknown, path: string, code = getCode(cause)): unknown {
  const because = (name: string, message: string, remedy: string): DissensusError =>
    new DissensusError(name, message, remedy, { cause });
  if (/^SQLITE_(CORRUPT|NOTADB)/.test(code)) return damaged(`The database of runs, ${path},`, cause);
  if (/^(SQLITE_FULL|ENOSPC|EDQUOT)/.test(code)) {
    return because(
      "store.full",
      `The disk that holds ${path} is full.`,
      "Free some space, then try again or resume the run.",
    );
  }
  if (code.startsWith("SQLITE_IOERR")) {
    return because(
      "store.disk",
      `The disk failed to read or write ${path} (${code}).`,
      "Check that the disk has free space and is working, then try again or resume the run.",
    );
  }
  if (code.startsWith("SQLITE_BUSY")) {
    return because(
      "store.locked",
      `Another program keeps ${path} locked.`,
      "Close that program, then try again or resume the run.",
    );
  }
  if (/^(SQLITE_(CANTOPEN|READONLY|PERM)|EACCES|EPERM|EROFS|ENOTDIR|EEXIST|ENOENT)/.test(code)) {
    return because(
      "store.unwritable",
      `Runs cannot be kept in ${path}.`,
      "Set DISSENSUS_HOME to a folder that you can write to.",
    );
  }
  return cause;
}
