import { realpathSync, statSync } from "node:fs";
import { homedir } from "node:os";
import { DissensusError } from "../../core/errors.js";
import type { Access } from "../../core/sandbox.js";
import type { Config } from "../../protocols/swarm/scenario/format.js";
import { type AuthoredTask, LONGEST_GOAL, taskSchema } from "../../protocols/swarm/scenario/schema.js";
import { isUnder } from "../../sandbox/bubblewrap.js";
import { findKeys } from "../../sandbox/credentials.js";
import { type PlayOptions, usage } from "../options.js";

export interface SolveOptions extends Omit<PlayOptions, "escalation"> {
  /** The folder to work on; by default the current one, unless the config holds its own files. */
  readonly workspace?: string;
  /** A shell command that succeeds only when the goal is met. */
  readonly verify?: string;
  /** A file with a team or any other keys of a task, or the name of a bundled task. Options override it. */
  readonly config?: string;
  readonly variant?: string;
  readonly lint?: string;
  readonly setup?: string;
  readonly constraints?: readonly string[];
  readonly protect?: readonly string[];
  readonly allow?: readonly string[];
  readonly milestones?: readonly string[];
  readonly rounds?: number;
  /** Seconds that one command may take. */
  readonly timeout?: number;
  readonly interventionPrice?: number;
  /** The model that takes over when a quota is spent or a service is down. */
  readonly fallback?: string;
  readonly network?: boolean;
  /** The names of variables that commands may see. */
  readonly env?: readonly string[];
  /** Folders that commands may read, and files that the copy leaves out. */
  readonly read?: readonly string[];
  /** False runs commands with no sandbox. */
  readonly sandbox?: boolean;
  /** Ends the run where it would ask a person. */
  readonly unattended?: boolean;
  /** Writes a verified result to the workspace. */
  readonly apply?: boolean;
  /** With `from`, takes back what `apply` wrote. */
  readonly undo?: boolean;
  /** An earlier run: with a goal, to follow it up; without, to go on with it, answer it or apply it. */
  readonly from?: string;
  /** The answer to the run's question, or a late instruction. */
  readonly answer?: string;
}

const USAGE: Readonly<Record<string, readonly [string, string]>> = {
  goal: [
    `The goal must be a text of 1 to ${LONGEST_GOAL} characters.`,
    'dissensus solve "Fix the rounding" --verify "npm test"',
  ],
  verify: ["There is no command to verify the work.", '--verify "npm test"'],
  lint: ["--lint must be a command.", '--lint "npm run lint"'],
  setup: ["--setup must be a command.", '--setup "npm ci"'],
  constraints: [
    `Each --constraint must be a text of 1 to ${LONGEST_GOAL} characters.`,
    '--constraint "Add no dependency."',
  ],
  protect: ["--protect must be a path.", "--protect migrations/"],
  allow: ["--allow must be a path.", "--allow test/new.test.js"],
  milestones: ["--milestone must be a name.", "--milestone plan"],
  rounds: ["--rounds must be a whole number from 1 to 10000.", "--rounds 12"],
  timeout: ["--timeout must be from 0.1 to 86400 seconds.", "--timeout 300"],
  interventionPrice: ["--intervention-price must be a number of US dollars, 0 or more.", "--intervention-price 15"],
  fallback: ["--fallback must be the name of a model.", "--fallback ollama:qwen3:8b"],
};

/** The task that a config and the options make together. Lists add up, and other options replace. */
export function buildTask(goal: string | undefined, options: SolveOptions, config: Partial<Config>): AuthoredTask {
  const { verify, lint, setup, rounds, timeout, interventionPrice } = options;
  const fallback = options.fallback === undefined ? undefined : { model: options.fallback };
  const given = Object.entries({ goal, verify, lint, setup, rounds, timeout, interventionPrice, fallback });
  const lists = (["constraints", "protect", "allow", "milestones"] as const).map((key) => [
    key,
    [...new Set([config[key] ?? [], options[key] ?? []].flat())],
  ]);
  const { data, error } = taskSchema.safeParse({
    ...config,
    ...(goal !== undefined && { title: undefined }),
    ...Object.fromEntries([...given.filter(([, value]) => value !== undefined), ...lists]),
  });
  // The config's files have been read already, and reading would trim them.
  if (data) return { ...data, files: config.files ?? {} };
  const [message, example] = USAGE[String(error.issues[0]?.path[0])] ?? [error.message, "--help"];
  throw usage(message, `For example: ${example}`);
}

/** What a user types is stored and sent as it is, so it may hold no key. */
export function checkNoKeys(typed: Readonly<Record<string, unknown>>): void {
  const [name] = Object.entries(typed).find(([, value]) => findKeys(JSON.stringify(value) ?? "").length > 0) ?? [];
  if (name === undefined) return;
  throw usage(
    `There is a credential in the task's "${name}", which would be stored and sent to the model.`,
    "Put it in a variable, write $NAME in its place, and give --env NAME.",
  );
}

/** The real path of a folder that a flag names, or for --read of a file. It may not hold the home folder, whose keys commands would then see. */
export function resolveFolder(flag: string, typed: string): string {
  let found: ReturnType<typeof statSync>;
  try {
    found = statSync(typed);
  } catch {
    throw new DissensusError("input.workspace", `There is no folder ${typed}.`, `Check the path after ${flag}.`);
  }
  if (found.isFile() && flag === "--read") return realpathSync(typed);
  if (!found.isDirectory())
    throw new DissensusError("input.workspace", `${typed} is not a folder.`, `Give ${flag} the folder that holds it.`);
  const folder = realpathSync(typed);
  if (folder !== "/" && (folder === homedir() ? flag !== "--workspace" : !isUnder(homedir(), folder))) return folder;
  const message = `${flag} would show commands all of ${folder}, and any keys in it.`;
  throw new DissensusError("input.workspace", message, "Name the project's own folder.");
}

/** What the options grant, on top of what had been granted. */
export function buildAccess({ network, env = [], read = [], sandbox }: SolveOptions, earlier: Access = {}): Access {
  for (const name of env) {
    if (!/^[A-Za-z_]\w*$/.test(name))
      throw usage("--env takes the name of a variable, and never its value.", "For example: --env API_TOKEN");
    if (process.env[name] === undefined) throw usage(`--env ${name} is not set.`, `Set it first: export ${name}=…`);
  }
  const [names, folders] = [
    [...(earlier.env ?? []), ...env],
    [...(earlier.read ?? []), ...read.map((each) => resolveFolder("--read", each))],
  ];
  return {
    ...earlier,
    ...(network && { network }),
    ...(sandbox === false && { unsandboxed: true }),
    ...(names.length > 0 && { env: [...new Set(names)] }),
    ...(folders.length > 0 && { read: [...new Set(folders)] }),
  };
}
