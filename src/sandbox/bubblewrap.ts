import { spawnSync } from "node:child_process";
import { existsSync, realpathSync } from "node:fs";
import { homedir } from "node:os";
import { delimiter, dirname, join } from "node:path";
import type { Access } from "../core/sandbox.js";

/** How to start a command: a program, and all of its environment. */
export interface Launch {
  readonly argv: readonly [string, ...string[]];
  readonly env: Readonly<Record<string, string>>;
  /** Where the command sees its copy. */
  readonly seenAt: string;
}

/** Programs and libraries, and the few settings that they cannot do without. */
const SYSTEM = [
  ...["usr", "bin", "sbin", "lib", "lib32", "lib64", "opt", "nix/store"],
  ...["alternatives", "ld.so.cache", "ssl/certs", "ssl/openssl.cnf", "pki/tls/certs", "pki/ca-trust"].map(toEtcPath),
  ...["passwd", "group", "hosts", "resolv.conf", "nsswitch.conf", "localtime"].map(toEtcPath),
].map((path) => `/${path}`);

const USUAL_PATH = ["/usr/local/bin", "/usr/bin", "/bin"];

function toEtcPath(name: string): string {
  return `etc/${name}`;
}

export function isUnder(path: string, folder: string): boolean {
  return path === folder || path.startsWith(`${folder}/`);
}

/** Where a command finds a folder of dependencies that the user lends it. */
export function getLentPath({ folder = "", unsandboxed }: Access, path: string): string {
  return join(unsandboxed ? folder : "/lent", path);
}

/** The Node that runs Dissensus, which a version manager keeps in the home folder. */
function listNodeFolders(): string[] {
  const prefix = dirname(dirname(process.execPath));
  if (SYSTEM.some((folder) => isUnder(process.execPath, folder))) return [];
  const isItsOwn = prefix !== homedir() && existsSync(join(prefix, "include", "node"));
  return isItsOwn ? [join(prefix, "bin"), join(prefix, "lib")] : [process.execPath];
}

function buildEnvironment({ env = [] }: Access, path: readonly string[], home: string): Record<string, string> {
  const granted = env.flatMap((name) => (process.env[name] === undefined ? [] : [[name, process.env[name]]]));
  const PATH = [...new Set([...path, dirname(process.execPath), ...USUAL_PATH])].join(delimiter);
  return { PATH, HOME: home, TMPDIR: home, LANG: "C.UTF-8", CI: "1", NO_COLOR: "1", ...Object.fromEntries(granted) };
}

function listUserPath(): string[] {
  return (process.env.PATH ?? "").split(delimiter).filter((each) => each.startsWith("/"));
}

/** `scratch` is the home folder of a command with no sandbox. A sandboxed command cannot see the folder `hidden`. */
export function buildLaunch(line: string, copy: string, access: Access, scratch: string, hidden: string): Launch {
  // One stream keeps output and errors in the order in which they were written.
  const shell = ["/bin/sh", "-c", `exec 2>&1\n${line}`] as const;
  if (access.unsandboxed) return { argv: shell, env: buildEnvironment(access, listUserPath(), scratch), seenAt: copy };

  const { folder, lent = [], read = [], network } = access;
  const seenAt = folder ?? "/workspace";
  const own = [...listNodeFolders(), ...read];
  const masked = [homedir(), hidden].filter((path) => SYSTEM.some((each) => isUnder(path, each)) && existsSync(path));
  const isShown = (path: string): boolean => [...SYSTEM, ...own, seenAt].some((each) => isUnder(path, each));
  const show = (path: string, at = path): string[] => ["--ro-bind-try", path, at];
  const program = listUserPath()
    .map((each) => join(each, "bwrap"))
    .find(existsSync);
  return {
    seenAt,
    env: buildEnvironment(access, listUserPath().filter(isShown), "/tmp"),
    argv: [
      program ?? "bwrap",
      ...["--unshare-all", ...(network ? ["--share-net"] : []), "--cap-drop", "ALL"],
      ...["--die-with-parent", "--new-session"],
      ...SYSTEM.flatMap((path) => show(path)),
      ...["--proc", "/proc", "--remount-ro", "/proc", "--dev", "/dev", "--tmpfs", "/tmp"],
      ...masked.flatMap((path) => ["--tmpfs", path]),
      ...own.flatMap((path) => show(path)),
      ...lent.flatMap((path) => show(join(seenAt, path), getLentPath(access, path))),
      ...["--bind", copy, seenAt, "--chdir", seenAt, "--remount-ro", "/"],
      ...shell,
    ],
  };
}

/** Why commands cannot be sandboxed on this machine, or null when they can. It tries one. */
export function findSandboxProblem(emptyFolder: string): string | null {
  if (process.platform !== "linux") return "bubblewrap runs only on Linux";
  const { argv, env } = buildLaunch("true", realpathSync(emptyFolder), {}, emptyFolder, emptyFolder);
  if (argv[0] === "bwrap") return "bubblewrap (bwrap) is not on the PATH";
  const { status, stderr, error } = spawnSync(argv[0], argv.slice(1), { env, encoding: "utf8", timeout: 30_000 });
  return status === 0 ? null : `bubblewrap does not work (${error?.message ?? stderr.trim().split("\n")[0]})`;
}
