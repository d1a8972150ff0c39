import type { Command } from "commander";
import type { Attempt, AttemptResult } from "../app/classes/attempts.js";
import type { ClassOptions } from "../app/classes/create.js";
import type { ClassReport } from "../app/classes/teacher.js";
import { MISTAKES } from "../core/coaching.js";
import { DissensusError } from "../core/errors.js";
import type { Store } from "../core/store.js";
import { decimal, type Printing, withJson } from "./flags.js";
import { commandLine, formatTable, print } from "./print.js";
import { DEFAULT_PORT } from "./serve.js";

interface TeachFlags extends Omit<ClassOptions, "students">, Printing {
  readonly students?: number;
  readonly names?: string;
  readonly variant?: string;
  readonly url: string;
}

type ClassFlags = Printing & { readonly url: string } & Partial<Record<(typeof ACTIONS)[number] | "yes", boolean>>;

const ACTIONS = ["links", "csv", "release", "delete"] as const;

async function openStore<T>(work: (store: Store) => Promise<T>): Promise<T> {
  return (await import("../app/store.js")).withStore(work);
}

function withUrl(command: Command): Command {
  const local = `http://127.0.0.1:${DEFAULT_PORT}`;
  return withJson(command).option("--url <address>", "the server's address, for the links", local);
}

function requireOrigin(url: string): string {
  if (/^https?:\/\//.test(url) && URL.canParse(url)) return new URL(url).origin;
  const remedy = "For example: --url https://rehearse.example.org";
  throw new DissensusError("input.usage", "--url must be an http or https address.", remedy);
}

function formatLinks({ students }: ClassReport, origin: string): string[] {
  return formatTable(students.map(({ name, token }) => [name, `${origin}/app/student#${token}`]));
}

function formatResult(result: AttemptResult | null): string {
  if (!result) return "";
  const { deal, share } = result.outcome;
  return deal === null ? "no deal" : share === null ? "a deal" : `${Math.round(100 * share)}%`;
}

function formatReport({ title, actor, summary, students, mistakes }: ClassReport): string[] {
  const progress = students.map(({ name, attempts, first, latest }) => [
    ...[name, String(attempts.length), formatResult(first), formatResult(latest)],
    first?.outcome.deal ?? "",
  ]);
  const counts = mistakes.map(({ title, first, latest }) => [title, String(first.length), String(latest.length)]);
  return [
    `${title}, as ${actor}. ${summary}`,
    "",
    ...formatTable([["STUDENT", "ATTEMPTS", "WON AT FIRST", "AT LAST", "FIRST DEAL"], ...progress]),
    ...(counts.length > 0 ? ["", ...formatTable([["MISTAKE", "AT FIRST", "AT LAST"], ...counts])] : []),
  ];
}

function formatAttempts(attempts: readonly Attempt[]): string[] {
  const rows = attempts.map(({ number, run, state, difficulty, from, result }) => [
    ...[String(number), run, from ? `${from.attempt}, turn ${from.turn}` : "", difficulty ?? ""],
    formatResult(result) || state,
    result?.mistakes.map((kind) => MISTAKES[kind]).join("; ") ?? "",
  ]);
  return formatTable([["ATTEMPT", "RUN", "REPLAYS", "DIFFICULTY", "WON", "MISTAKES"], ...rows]);
}

async function readStudents({ students, names }: TeachFlags): Promise<ClassOptions["students"]> {
  if (students !== undefined && names === undefined) return students;
  if (names !== undefined && students === undefined) return (await import("../app/classes/create.js")).readNames(names);
  const remedy = "Give either --students 30, or --names FILE with a name on each line.";
  throw new DissensusError("input.usage", "It is unclear who is in the class.", remedy);
}

async function teach(file: string, flags: TeachFlags): Promise<void> {
  const [origin, students] = [requireOrigin(flags.url), await readStudents(flags)];
  const { createClass } = await import("../app/classes/create.js");
  const { readClassReport } = await import("../app/classes/teacher.js");
  const report = await openStore(async (store) =>
    readClassReport(store, await createClass(store, file, { ...flags, students })),
  );
  print(flags, report, [
    ...formatLinks(report, origin),
    "",
    `Send each student their own link. It works while \`${commandLine("serve")}\` runs.`,
    `To see how they did: ${commandLine(`classes ${report.id}`)}`,
  ]);
}

async function showClass(store: Store, id: string, flags: ClassFlags): Promise<void> {
  const { deleteClass, readClassReport, releaseClassDebriefs } = await import("../app/classes/teacher.js");
  if (flags.release) await releaseClassDebriefs(store, id);
  const report = await readClassReport(store, id);
  if (flags.csv) return void process.stdout.write((await import("../app/classes/export.js")).writeClassCsv(report));
  if (flags.links) return print(flags, report, formatLinks(report, requireOrigin(flags.url)));
  if (!flags.delete) return print(flags, report, formatReport(report));
  if (flags.yes) return print(flags, { runs: await deleteClass(store, id) }, [`Deleted ${id}.`]);
  const message = `The class ${id}, “${report.title}”, would go with its names, its links and every attempt.`;
  const remedy = `Nothing was deleted. To delete it for good: ${commandLine(`classes ${id} --delete --yes`)}`;
  throw new DissensusError("input.unconfirmed", message, remedy);
}

async function showClasses(store: Store, flags: ClassFlags): Promise<void> {
  const classes = await (await import("../app/classes/teacher.js")).listClasses(store);
  const rows = classes.map(({ id, createdAt, size, title }) => [id, createdAt.slice(0, 10), String(size), title]);
  const none = `No classes yet. Try: ${commandLine("teach salary --students 30")}`;
  print(flags, classes, rows.length > 0 ? formatTable([["ID", "OPENED", "STUDENTS", "CASE"], ...rows]) : [none]);
}

export function addClasses(root: Command): void {
  withUrl(root.command("teach"))
    .description("give one case to a class, with a link for each student")
    .argument("<file>", "a YAML or JSON file, or a bundled case: salary, roastery or coalition")
    .option("--students <n>", "how many students there are", decimal)
    .option("--names <file>", "a file with a student's name on each line")
    .option("--play <actor>", "the students' seat; the first by default")
    .option("--variant <name>", "apply one of the scenario's variants")
    .option("--difficulty <level>", "cooperative, firm or hardball; by default each student chooses")
    .option("--attempts <n>", "how many attempts each student has; 5 by default", decimal)
    .option("--hold-debriefs", "show no debrief until you release them")
    .option("--seed <n>", "the seed of everyone's first attempt; 1 by default", decimal)
    .option("--max-requests <n>", "the most requests for one attempt; 500 by default", decimal)
    .option("--max-tokens <n>", "the most tokens for one attempt", decimal)
    .option("--max-cost <usd>", "the most cost for one attempt", decimal)
    .action(teach);

  withUrl(root.command("classes"))
    .description("list the classes, or show how one of them did; calls no model")
    .argument("[id]", "the id of a class")
    .option("--links", "print the students' links")
    .option("--csv", "print a row for each attempt")
    .option("--release", "release the debriefs")
    .option("--delete", "remove the class with every attempt; it needs --yes")
    .option("--yes", "confirm --delete")
    .action((id: string | undefined, flags: ClassFlags) => {
      if (ACTIONS.filter((action) => flags[action]).length > (id === undefined ? 0 : 1)) {
        const message = "Give the id of a class, and only one of --links, --csv, --release and --delete.";
        throw new DissensusError("input.usage", message, `To list them: ${commandLine("classes")}`);
      }
      return openStore((store) => (id === undefined ? showClasses(store, flags) : showClass(store, id, flags)));
    });

  withJson(root.command("attempts"))
    .description("show your progress at each case that you have played; calls no model")
    .action(async (flags: Printing) => {
      const cases = await openStore((await import("../app/classes/attempts.js")).listOwnAttempts);
      const lines = cases.flatMap(({ title, actor, attempts }) => [
        "",
        `${title}, as ${actor}`,
        ...formatAttempts(attempts),
      ]);
      const none = `No attempts yet. Try: ${commandLine("run salary --play Imke")}`;
      print(flags, cases, cases.length > 0 ? lines.slice(1) : [none]);
    });
}
