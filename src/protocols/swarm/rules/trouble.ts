/** A failure that no edit to the solution would mend. */
export interface Trouble {
  readonly kind: "credential" | "dependency" | "port" | "permission";
  /** The variable, package, program or path, where the output names one. */
  readonly name: string;
  /** The line that shows it. */
  readonly line: string;
}

const SECRET = "([A-Z][A-Z0-9_]*(?:KEY|TOKEN|SECRET|PASSWORD|CREDENTIALS))";

const SIGNS: readonly (readonly [Trouble["kind"], RegExp])[] = [
  ["credential", new RegExp(`\\b${SECRET}\\b.{0,40}\\b(?:not set|unset|not defined|missing|required|must be set)`)],
  ["credential", new RegExp(`\\b(?:[Mm]issing|[Ss]et|[Nn]eeds?|KeyError:).{0,40}?\\b${SECRET}\\b`)],
  ["port", /EADDRINUSE|[Aa]ddress already in use/],
  ["dependency", /Cannot find (?:module|package) '([^'./#][^'.]*)'/],
  ["dependency", /No module named '?([\w]+)'?$/],
  ["dependency", /(?:^|: )([\w.+-]+): (?:command )?not found$/],
  ["permission", /(?:EACCES|EPERM|EROFS)[^']*(?:'([^']+)')?/],
  ["permission", /([^\s:']+)'?: (?:Permission denied|Read-only file system)/],
  ["permission", /PermissionError: .*?'([^']+)'/],
];

/** Lines to skip: a test's name, or source code that a runner quotes, may mention an error that did not happen. */
const QUOTED = /^\s*(?:(?:not )?ok\b|# Subtest|[✔✓✖✕×]|FAIL|throw |raise |assert|expected:|[+-] )/;

/**
 * What is wrong with the environment, by a failed command's output. A package, variable or path that `ownText` names
 * is the solution's own mistake, or something that it has yet to write, and so is no trouble.
 */
export function findTrouble(output: string, ownText: string): Trouble | undefined {
  const lines = output.split("\n").filter((line) => !QUOTED.test(line));
  const words = new Set(ownText.match(/[\w-]+/g));
  for (const [kind, sign] of SIGNS) {
    for (const line of lines) {
      const found = sign.exec(line);
      const name = found?.[1] ?? "";
      const isOurs = /^[\w-]+$/.test(name) ? words.has(name) : name !== "" && ownText.includes(name);
      if (found && !isOurs) return { kind, name, line: line.trim() };
    }
  }
  return undefined;
}

export function describeTrouble({ kind, name, line }: Trouble): string {
  const advice = {
    credential: `The verifier needs a credential. Set ${name} in your shell and grant it with --env ${name}; never type its value in an answer.`,
    dependency: `The environment lacks ${name}. Install it, or allow a command that does with --setup (and --network), or show its folder with --read.`,
    port: "A port that the verifier needs is in use, and it does not take another from PORT. Free the port.",
    permission: "The verifier was refused permission. It can write only in its copy of the workspace and in /tmp.",
  }[kind];
  return `${advice} It said: ${line}`;
}
