import { readdirSync } from "node:fs";
import { extname, join } from "node:path";
import { Parser } from "htmlparser2";
import MarkdownIt from "markdown-it";
import { describe, expect, it } from "vitest";
import { parse } from "yaml";
import { writing } from "../src/protocols/swarm/swarm.fixture.js";
import { buildOutlineReply } from "../src/scenario/draft/replies.fixture.js";
import { mock, steady } from "./mock.fixture.js";
import { HAWKISH, served, WELL } from "./server.fixture.js";

/** Breaks out of a tag, an attribute, a comment, a table's cell or a code span, if any of them lets it. */
const MARKUP = `"'>--></title><x-planted> \`| [a](planted:) *planted*`;

const PROSE = /^(?:title|situation|question|stance|text|style|secrets|source|fallback|equal|use|goal|constraints)$/;

/** Adds the markup to every piece of prose, and to each of these names wherever it stands. */
function planted<T>(value: T, names: readonly string[], key = ""): T {
  const named = (text: string): string => (names.includes(text) ? `${text} ${MARKUP}` : text);
  if (typeof value === "string") return (PROSE.test(key) ? `${value} ${MARKUP}` : named(value)) as T;
  if (Array.isArray(value)) return value.map((each) => planted(each, names, key)) as T;
  if (typeof value !== "object" || value === null) return value;
  return Object.fromEntries(Object.entries(value).map(([at, each]) => [named(at), planted(each, names, at)])) as T;
}

/** What a reader sees of a file, and whatever of the markup took effect. */
function shownBy(name: string, content: string): { text: string; live: string[] } {
  const shown = { text: "", live: [] as string[] };
  const html = extname(name) === ".md" ? new MarkdownIt({ html: true }).render(content) : content;
  const parser = new Parser(
    {
      onopentag(tag, attributes) {
        const stray = Object.keys(attributes).some((attribute) => !/^[\w:-]+$/.test(attribute));
        if (tag === "x-planted" || stray || attributes.href === "planted:") shown.live.push(tag);
      },
      ontext(text) {
        shown.text += text;
      },
    },
    { xmlMode: extname(name) === ".svg" },
  );
  parser.end(html);
  if (html.includes("<em>planted</em>")) shown.live.push("em");
  return shown;
}

function expectText(name: string, content: string): void {
  const { text, live } = shownBy(name, content);
  expect(live, name).toEqual([]);
  expect(text, name).toContain("<x-planted>");
}

const OUTLINE = buildOutlineReply({
  situation: `The well is dry ${MARKUP}\nkey: value`,
  parties: [{ name: "Orchard" }, { name: "Households" }],
  topics: [{ question: "Who pays for the well?", options: ["All", "Users"] }],
});

async function serving(flags: readonly string[] = []) {
  const model = await mock((request) => {
    if (request.prompt.includes("Outline the negotiation")) return JSON.stringify(OUTLINE);
    if (request.body.response_format) return "{}";
    const reply = steady(request);
    if (request.prompt.includes("WRITE"))
      return `${MARKUP}\n${writing("a.conf", `right ${MARKUP}\n\`\`\`\`\n${MARKUP}`)}`;
    return reply.startsWith("We weigh") ? `${reply.slice(0, -1)} and the well ${MARKUP}.` : reply;
  });
  const server = await served([...model.free, ...flags]);
  /** Plays a request to its end, checks each of its pages, and gives their names. */
  async function pagesOf(path: string, request: object): Promise<{ id: string; pages: string[] }> {
    const { id, error } = (await server.post(path, request)).body;
    expect(error).toBeUndefined();
    await server.when(`/runs/${id}`, { status: "finished" });
    const { artifacts } = (await server.get(`/runs/${id}/artifacts`)).body;
    const pages = (artifacts as string[]).filter((name) => [".md", ".html", ".svg"].includes(extname(name)));
    for (const name of pages) expectText(name, await (await server.raw(`/runs/${id}/artifacts/${name}`)).text());
    return { id, pages };
  }
  return { ...server, pagesOf };
}

describe("markup in names, speeches and documents", () => {
  const documents = [{ name: `${MARKUP}.txt`, contents: `The well is forty feet deep ${MARKUP}.` }];
  const conference = planted(
    {
      ...WELL,
      chair: { name: "Elder" },
      actors: WELL.actors.map((actor) => ({ ...actor, statements: [{ text: "We dug it.", source: "Minutes" }] })),
      injects: [{ topic: "bore", for: "use", text: "The county offers a meter." }],
    },
    ["Orchard", "Households", "Elder"],
  );

  it.each(["a.md", "a.html", "a.svg"])("would be noticed in %s", (name) => {
    expect(shownBy(name, `${MARKUP}\n`).live).toContain("x-planted");
    expect(shownBy(name, `<g id="${MARKUP}">`).live).not.toEqual([]);
  });

  it("stays text in a conference, its fork and its derived scenario", async () => {
    const { pagesOf, raw } = await serving();
    const { id, pages } = await pagesOf("/runs", { scenario: conference, documents });
    expect(pages).toEqual([
      "transcript.md",
      "resolution.md",
      "seating.svg",
      "report.html",
      "private/report.html",
      "private/transcript.md",
    ]);
    await pagesOf(`/runs/${id}/forks`, { turn: 2, inject: `The pump has failed ${MARKUP}.` });

    const draft = await pagesOf("/drafts", {
      brief: `Who pays for the well?\n${MARKUP}\nkey: value`,
      documents,
      shared: documents.map(({ name }) => name),
    });
    const drafted = parse(await (await raw(`/runs/${draft.id}/artifacts/scenario.yaml`)).text());
    expect(drafted.situation).toContain("<x-planted>");
    expect(drafted).not.toHaveProperty("key");
  });

  it("stays text in a wargame and a memo", async () => {
    const { pagesOf } = await serving();
    const scenario = planted(HAWKISH, ["North", "Hawk"]);
    expect((await pagesOf("/runs", { scenario, escalation: "flag" })).pages).toContain("report.html");
    const roles = [`Legal ${MARKUP}`];
    expect((await pagesOf("/deliberate", { question: `Dig? ${MARKUP}`, roles, documents })).pages).toEqual(["memo.md"]);
  });

  it("stays text in a study, and in its comparison with real decisions", async () => {
    const { pagesOf, operator } = await serving();
    const scenario = { ...conference, variants: { [MARKUP]: { rounds: 1 } } };
    const { id, pages } = await pagesOf("/studies", { scenario, runs: 2, variants: [MARKUP], model: "none" });
    expect(pages).toContain("study.html");

    operator.write("real.csv", `bore\nequal\nuse\n`);
    const { status, stderr } = await operator.cli("validate", id, "real.csv", "--out", "validated");
    expect(status, stderr).toBe(0);
    const files = readdirSync(join(operator.folder, "validated")).filter((name) => /\.(?:md|html)$/.test(name));
    expect(files).not.toEqual([]);
    for (const name of files) expectText(name, operator.read(join("validated", name)));
  });

  it("stays text in the report of a task, with its code and its commands' output", async () => {
    const { pagesOf } = await serving(["--solve"]);
    const files = { "a.conf": MARKUP, "check.sh": "cat a.conf; grep -q right a.conf" };
    const task = { protocol: "swarm", goal: "Put it right.", constraints: ["Be brief."], verify: "sh check.sh", files };
    expect((await pagesOf("/runs", { scenario: planted(task, []) })).pages).toEqual(["report.md", "report.html"]);
  });
});
