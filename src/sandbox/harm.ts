import { existsSync } from "node:fs";
import { join } from "node:path";
import type { Access, Snapshot } from "../core/sandbox.js";
import { isCredentialFile } from "./credentials.js";
import { askGit } from "./git.js";
import { readCredentialValues } from "./lent-files.js";
import { MASK, type Masks } from "./masks.js";
import { pairRenames } from "./patch.js";
import { getText, type Trees } from "./trees.js";

/** The first reason why a model may not make these changes. `isAllowed` says where the user lets a credential go. */
export function findHarm(
  trees: Trees,
  masks: Masks,
  from: Snapshot,
  to: Snapshot,
  access: Access,
  isAllowed: (path: string) => boolean,
): string | undefined {
  const { folder } = access;
  const changes = trees.changes(from, to);
  const known = masks.known(from);
  const elsewhere = readCredentialValues(access);
  const credentialFile = changes.find(({ path }) => isCredentialFile(path));
  if (credentialFile) return `${credentialFile.path} is a credential file, which a model may neither see nor change.`;

  for (const { path, before, after } of pairRenames(masks, changes)) {
    if (!before && folder !== undefined && existsSync(join(folder, path)) && askGit(folder).isIgnored(path)) {
      return `The workspace has a ${path} that Git ignores. A model cannot be shown it, and may not overwrite it.`;
    }
    if (before && after && before.hash !== after.hash && getText(trees, before) === null) {
      const what = before.kind === "link" ? "a link" : "not UTF-8 text";
      return `${path} is ${what}, so a model cannot be shown it, and may not overwrite it.`;
    }
    const [old = "", now = ""] = [before, after].map((entry) => entry && trees.objects.get(entry.hash).toString());
    const copied = [...known, ...masks.listCredentials(after).filter((value) => elsewhere.includes(value))];
    if (copied.some((value) => now.includes(value) && !old.includes(value))) {
      return `${path} would get a copy of a credential from another file.`;
    }
    if (masks.listCredentials(before).some((value) => !now.includes(value)) && !isAllowed(path)) {
      return `${path} would lose a credential. Each [hidden-N] must stay as it is, unless the user gives --allow ${path}.`;
    }
    if (now.match(MASK)?.some((mask) => !old.includes(mask))) {
      return `${path} would get a mask in place of a value. [hidden-N] stands for one only in a WRITE or EDIT of its own file.`;
    }
  }
  return undefined;
}
