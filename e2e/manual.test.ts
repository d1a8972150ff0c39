// Runs the examples of the README and the manual, among the invented files of `manual/`, with a mock for every model.
import { execFile } from "node:child_process";
import { cpSync, mkdirSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { promisify } from "node:util";
import { describe, expect, test } from "vitest";
import { program } from "../src/cli/program.js";
import { pdfOf } from "../src/documents/files.fixture.js";
import { INCOME } from "../src/protocols/cross-check/filings.fixture.js";
import { parseScenario } from "../src/protocols/scenario.fixture.js";
import { replyOnRoof } from "../src/scenario/draft/replies.fixture.js";
import { user } from "./cli.fixture.js";
import { mock, uncritical } from "./mock.fixture.js";

const ROOT = new URL("../", import.meta.url);
const PAGES = [
  "README.md",
  ...readdirSync(new URL("docs", ROOT)).flatMap((name) => (name.endsWith(".md") ? `docs/${name}` : [])),
];

/** These never end, or need Python, or a model that can mend a project or draft a cast. Each has tests of its own; here only its flags are read. */
const ONLY_PARSED = ["serve", "worker", "mcp", "solve", "import", "prepare", "distil"];

const textOf = (page: string) => readFileSync(new URL(page, ROOT), "utf8");

function blocksOf(page: string, ...languages: string[]) {
  return [...textOf(page).matchAll(/^```(\w+)\n(.*?)^```$/gms)].flatMap(([, language, text]) =>
    languages.includes(language) ? text : [],
  );
}

const scenariosOf = (page: string) => blocksOf(page, "yaml").filter((text) => /^title:/m.test(text));
const commandsOf = (page: string) =>
  blocksOf(page, "sh").flatMap((text) => text.replaceAll("\\\n", "").match(/^dissensus .*/gm) ?? []);

/** The arguments as a shell would pass them, up to any pipe or redirection. */
async function argumentsOf(line: string, cwd: string) {
  const script = `dissensus() { printf '%s\\0' "$@"; }; ${line.replace(/ [|>&] .*| &$/, "")}`;
  return (await promisify(execFile)("bash", ["-c", script], { cwd })).stdout.split("\0").slice(0, -1);
}

/** A different mock for each model that an argument names. */
const mocks = (names: string, at: number) =>
  names.replace(/[^,+]+/g, (_, offset) => `openai-compatible:mock${at}x${offset}-1b`);

async function reader(page: string) {
  const [me, model] = [user(), await mock((request) => replyOnRoof(request.prompt) ?? uncritical(request))];
  cpSync(new URL("manual", import.meta.url), me.folder, { recursive: true });
  writeFileSync(join(me.folder, "lease.pdf"), await pdfOf([["The lease has no break clause."]]));
  writeFileSync(join(me.folder, "minutes.pdf"), await pdfOf([["The parents want a ban. The pupils oppose one."]]));
  mkdirSync(join(me.folder, "filings/kettle"), { recursive: true });
  me.write("filings/kettle/income.txt", INCOME);
  me.write("well.yaml", scenariosOf(page)[0] ?? "");
  const once = (...args: string[]) => {
    let id: Promise<string> | undefined;
    return () => (id ??= me.cli(...args, "lease.yaml", "--json", ...model.guided).then(({ json }) => json().id));
  };
  return { ...me, model, run: once("run"), study: once("study", "--runs", "2", "--silent") };
}

describe.each(PAGES)("%s", (page) => {
  test("links only to files and headings that exist", () => {
    const prose = textOf(page)
      .replace(/^```.*?^```$/gms, "")
      .replace(/`[^`\n]*`/g, "");
    for (const [, path, anchor] of prose.matchAll(/\]\((?!\w+:)([^)#]*)(?:#([^)]+))?\)/g)) {
      const target = readFileSync(new URL(path, new URL(page, ROOT)), "utf8");
      const headings = (target.match(/^#+ .*/gm) ?? []).map((heading) =>
        heading
          .replace(/^#+ /, "")
          .toLowerCase()
          .replace(/[^\w -]/g, "")
          .replaceAll(" ", "-"),
      );
      if (anchor) expect(headings, `${path}#${anchor}`).toContain(anchor);
    }
  });

  for (const [at, text] of scenariosOf(page).entries()) {
    test(`has a valid scenario (${at + 1})`, () => expect(parseScenario(text, page).title).not.toBe(""));
  }

  if (commandsOf(page).length > 0) {
    test("has commands that run", { timeout: 600_000 }, async () => {
      const { start, folder, model, run, study } = await reader(page);
      for (const line of commandsOf(page)) {
        const [name, ...rest] = await argumentsOf(line, folder);
        const command = program().commands.find((each) => each.name() === name);
        expect(command, line).toBeDefined();
        if (ONLY_PARSED.includes(name)) {
          await command?.action(() => {}).parseAsync(rest, { from: "user" });
          continue;
        }
        const args = [];
        for (const [at, each] of rest.entries()) {
          if (/^(RUN_)?ID1?$/.test(each)) args.push(await run());
          else if (/^(STUDY_ID|ID2)$/.test(each)) args.push(await study());
          else if (rest[at - 1] === "--runs") args.push("2");
          else if (/^(local|ollama|openai|anthropic|google)\b/.test(each)) args.push(mocks(each, at));
          // A mock has no price.
          else args.push(each === "--max-cost" ? "--max-requests" : each);
        }
        const needsModel = command?.options.some(({ long }) => long === "--model") && !line.includes("--model none");
        if (name === "sweep") args.push("--runs", "1");
        const flags = name === "qualify" ? ["--base-url", model.url] : needsModel ? model.guided : [];
        if (name === "qualify" && !line.includes(":")) args.push(mocks("local", 0));
        const { child, ended } = start(name, ...args, ...flags);
        child.stdin.end();
        const { status, stderr } = await ended;
        // A person's turn, a held order or a limit pauses a run.
        const pauses = /--play|--max-|run strait/.test(line);
        const isUnconfirmed = name === "delete" && !args.includes("--yes");
        expect(pauses && status === 3 ? 0 : status, `${line}\n${stderr}`).toBe(isUnconfirmed ? 2 : 0);
      }
    });
  }

  for (const [at, code] of blocksOf(page, "ts", "js").entries()) {
    test(`has a program that runs (${at + 1})`, async () => {
      const { node, write, folder, model, study } = await reader(page);
      const library = JSON.stringify(new URL("dist/index.js", ROOT));
      const mocked = JSON.stringify({ model: model.guided[1], baseUrl: model.url });
      const wrap = (name: string) =>
        `export const ${name} = (first, options) => real.${name}(first, { ...options, ...${mocked} });`;
      mkdirSync(join(folder, "node_modules/dissensus"), { recursive: true });
      write("node_modules/dissensus/package.json", '{ "type": "module", "exports": "./index.js" }');
      write(
        "node_modules/dissensus/index.js",
        [
          `import * as real from ${library};`,
          `export * from ${library};`,
          ...["run", "deliberate", "study"].map(wrap),
        ].join("\n"),
      );
      write("example.mjs", (/\(id\b/.test(code) ? `const id = "${await study()}";\n` : "") + code);
      const { status, stderr } = await node("example.mjs").ended;
      expect([status, stderr]).toEqual([0, ""]);
    });
  }
});
