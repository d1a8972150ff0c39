import { posix } from "node:path";
import ignore, { type Ignore } from "ignore";

/** Version control's own files, installed dependencies and caches. */
const ALWAYS = ignore().add([".git", ".hg", ".svn", "node_modules", ".venv", ".env/", "__pycache__", ".pytest_cache"]);

export function isAlwaysIgnored(path: string): boolean {
  return ignore.isPathValid(path) && ALWAYS.ignores(path);
}

/** What `.gitignore` files leave out, where Git cannot be asked. A folder's path ends in a slash. */
export function createIgnoreTest(read: (path: string) => string | null): (path: string) => boolean {
  const rules = new Map<string, Ignore>();

  function getRules(folder: string): Ignore {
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
      const { ignored, unignored } = getRules(parts.slice(0, depth).join("/")).test(rest);
      if (ignored || unignored) return ignored;
    }
    return false;
  };
}
