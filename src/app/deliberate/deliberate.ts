import { z } from "zod";
import type { Document } from "../../core/document.js";
import type { Watcher } from "../../core/watcher.js";
import { parseDocument, readDocument } from "../../documents/read.js";
import { toPlayable } from "../../protocols/deliberation/index.js";
import type { DeliberationOutcome } from "../../protocols/deliberation/rules/outcome.js";
import {
  type AuthoredDeliberation,
  deliberationSchema,
  isTaken,
  LONGEST_ROLE,
  MOST_ROLES,
  type PerspectiveRole,
} from "../../protocols/deliberation/scenario.js";
import { type PlayOptions, usage } from "../options.js";
import { start } from "../play.js";
import type { RunResult } from "../result.js";

export type { DeliberationOutcome };

export interface DeliberateOptions extends PlayOptions {
  /** Paths, or contents under a name whose extension gives the format. */
  readonly documents?: readonly (string | { readonly name: string; readonly contents: string | Uint8Array })[];
  /** With fewer than three, the model names the rest. */
  readonly roles?: readonly (string | PerspectiveRole)[];
  /** How many challenges, from 0 to 3; 2 by default. */
  readonly rounds?: number;
  /** Whether one model writes the whole debate in one reply. By default only a model from `distil` does. */
  readonly onePass?: boolean;
  readonly challenger?: { readonly model?: string };
  readonly synthesiser?: { readonly model?: string };
  readonly clerk?: { readonly model?: string };
}

const contentsSchema = z.object({ name: z.string().min(1), contents: z.union([z.string(), z.instanceof(Uint8Array)]) });
const documentsSchema = z.array(z.union([z.string(), contentsSchema])).optional();
const askedSchema = deliberationSchema.extend({ documents: documentsSchema });

const USAGE: Readonly<Record<string, readonly [string, string]>> = {
  documents: ["documents must be a list of paths, or of { name, contents }.", 'For example: documents: ["lease.pdf"]'],
  question: ["There is no question.", 'For example: dissensus deliberate "Should we open a second shop?"'],
  onePass: ["onePass must be true or false.", "For example: onePass: true"],
  rounds: ["--rounds must be 0, 1, 2 or 3.", "For example: --rounds 2"],
  roles: [
    `--roles takes up to ${MOST_ROLES} names of up to ${LONGEST_ROLE} characters.`,
    "For example: --roles legal,finance",
  ],
};

/** Has a question, and any documents, challenged. */
export async function deliberate(
  question: string,
  options: DeliberateOptions = {},
  watcher?: Watcher,
): Promise<RunResult<DeliberationOutcome>> {
  const authored = parseOptions(question, options);
  const documents: Document[] = [];
  for (const each of options.documents ?? []) {
    documents.push(await (typeof each === "string" ? readDocument(each) : parseDocument(each.name, each.contents)));
  }
  const inputs = options.documents?.filter((each) => typeof each === "string");
  return (await start(
    { ...toPlayable(authored, documents), inputs },
    options,
    watcher,
  )) as RunResult<DeliberationOutcome>;
}

function parseOptions(
  question: string,
  { documents, roles, rounds, onePass, challenger, synthesiser, clerk }: DeliberateOptions,
): AuthoredDeliberation {
  const asked = { question, documents, roles, rounds, onePass, challenger, synthesiser, clerk };
  const { data, error } = askedSchema.safeParse(asked);
  if (!data) {
    const key = String(error.issues[0]?.path[0]);
    const [message, remedy] = USAGE[key] ?? [`The ${key}'s model must be a name.`, "For example: ollama:qwen3:8b"];
    throw usage(message, remedy);
  }
  const names = data.roles.map((role) => (typeof role === "string" ? role : role.name));
  const taken = names.find((name, index) => isTaken(name, names.slice(0, index)));
  if (taken === undefined) return { ...data, documents: [] };
  throw usage(`Another seat is already called "${taken}".`, "Give each role a name of its own.");
}
