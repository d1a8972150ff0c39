import { posix } from "node:path";
import ignore, { type Ignore } from "ignore";

/** Version control's own files, installed dependencies, caches, and the usual home of keys. */
const ALWAYS = ignore().add([
  ".git",
  ".hg",
  ".svn",
  "node_modules",
  ".venv",
  "__pycache__",
  ".pytest_cache",
  ".env",
  ".env.*",
  "!.env.example",
]);

/** Whether a snapshot leaves a path out. A folder's path ends in a slash. `read` gives a `.gitignore`'s text. */
export function ignoring(read: (path: string) => string | null): (path: string) => boolean {
  const rules = new Map<string, Ignore>();

  function rulesIn(folder: string): Ignore {
    const own = rules.get(folder) ?? ignore({ ignorecase: false }).add(read(posix.join(folder, ".gitignore")) ?? "");
    rules.set(folder, own);
    return own;
  }

  return (path) => {
    if (!ignore.isPathValid(path)) return false;
    if (ALWAYS.ignores(path)) return true;
    const parts = path.split(/\/(?!$)/);
    // As in Git, the nearest file that has a rule for the path decides.
    for (let depth = parts.length - 1; depth >= 0; depth--) {
      const rest = parts.slice(depth).join("/");
      if (!ignore.isPathValid(rest)) continue;
      const { ignored, unignored } = rulesIn(parts.slice(0, depth).join("/")).test(rest);
      if (ignored || unignored) return ignored;
    }
    return false;
  };
}
