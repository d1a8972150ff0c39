import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { playInMemory } from "../../engine/play.fixture.js";
import { scriptedModel } from "../../models/scripted.fixture.js";
import { conference } from "../../protocols/conference/protocol.js";
import { assembleDraft } from "../../protocols/conference/scenario/assemble-draft.js";
import { briefOf, drafting, type Replies } from "./draft.fixture.js";
import { createDraft } from "./protocol.js";

const FREE = { profile: { latitude: "free", weighing: "stated" } } as const;

const FERRY = briefOf(
  "Should the ferry run in winter? Dr. Amara Osei wants a daily crossing because patients must reach the clinic. " +
    "The crew oppose sailing in storms. Osei also fears that nurses will leave. Falcon is the name of the boat.",
);

const OF_FERRY: Replies = {
  speakers: { "Amara Osei wants": "Dr. Amara Osei", crew: "The crew", "also fears": "Osei", Falcon: "Falcon" },
  kinds: { Falcon: "thing" },
  options: { "suits Dr. Amara Osei": "A daily crossing", "suits Crew": "No sailing in winter storms" },
  reasons: {
    "that Crew would": "1. Ice on the deck has already broken one leg.\n2. Night shifts in January exhaust us.",
  },
};

describe("a draft in small steps", () => {
  it("keeps the brief's names, joins aliases and seats no subject", async () => {
    const { names, scenario } = await drafting(FERRY, OF_FERRY);
    expect(names).toEqual(["Dr. Amara Osei", "Crew"]);
    const [topic] = scenario.topics;
    expect(topic?.question).toBe("Should the ferry run in winter?");
    expect(scenario.actors.map(({ positions }) => topic?.options[positions?.[topic.id] ?? ""])).toEqual([
      "A daily crossing",
      "No sailing in winter storms",
    ]);
    expect(scenario.actors[0]?.concerns?.map(({ text }) => text)).toEqual([
      "Patients must reach the clinic.",
      "Osei also fears that nurses will leave.",
    ]);
    expect(scenario.situation).not.toMatch(/Osei|crew/);
  });

  it.each([
    [
      "West Virginia wants a toll. Virginia opposes it.",
      { "wants a": "West Virginia", opposes: "Virginia" },
      ["West Virginia", "Virginia"],
    ],
    [
      "The nurses (day shift) want a toll. The nurses (night shift) oppose it.",
      { nurses: "The nurses" },
      ["Nurses (day shift)", "Nurses (night shift)"],
    ],
    ["Our lawyers want a toll. Their lawyers oppose it.", { lawyers: "lawyers" }, ["Our lawyers", "Their lawyers"]],
    ["West Virginia wants a toll. Virginia opposes it.", { Virginia: "Virginia" }, ["West Virginia", "Virginia"]],
    ["The night nurses want a toll. The day nurses oppose it.", { nurses: "nurses" }, ["Night nurses", "Day nurses"]],
    ["Nurses [day] want a toll. Nurses [night] oppose it.", { Nurses: "Nurses" }, ["Nurses [day]", "Nurses [night]"]],
    [
      "Unlike their lawyers, our lawyers want a toll. Their lawyers oppose it.",
      { lawyers: "lawyers" },
      ["Our lawyers", "Their lawyers"],
    ],
  ])("keeps the parties of %j apart", async (text, speakers, seated) => {
    const { names, scenario } = await drafting(briefOf(`Should the bridge have a toll? ${text}`), { speakers });
    expect(names).toEqual(seated);
    expect(scenario.actors.map(({ stance }) => stance).join(" ")).toBe(text);
  });

  it("marks each part as taken or inferred, and quotes only what the brief holds", async () => {
    const { origins, sourceAt, yaml } = await drafting(FERRY, OF_FERRY);
    expect(sourceAt("actors", 1, "stance")).toEqual({ place: "the brief", text: "The crew oppose sailing in storms." });
    expect(sourceAt("actors", 1, "concerns", 0, "text")).toBeNull();
    for (const { source } of origins) expect(FERRY.text).toContain(source?.text ?? "");
    expect(yaml.match(/# (?:From the brief|Inferred)/g)).toHaveLength(origins.length);
  });

  it.each(["\n", "\r\n"])("reads a brief that was wrapped with %j as it reads the paragraph", async (end) => {
    const wrapped = FERRY.text.replace(/(.{1,72})(?: |$)/g, `$1${end}`).trim();
    expect((await drafting(briefOf(wrapped), OF_FERRY)).yaml).toBe((await drafting(FERRY, OF_FERRY)).yaml);
  });

  it("gives a scenario that plays as it is", async () => {
    const { scenario } = await drafting(FERRY, OF_FERRY);
    expect((await playInMemory(conference, scenario)).run.status).toBe("finished");
  });

  it("seats the subject of a plain wish that the model overlooks", async () => {
    const speakers = { ...OF_FERRY.speakers, crew: "Nobody" };
    expect((await drafting(FERRY, { ...OF_FERRY, speakers })).names).toEqual(["Dr. Amara Osei", "Crew"]);
  });

  it("refuses a speaker whom the sentence does not name", async () => {
    const speakers = { ...OF_FERRY.speakers, Falcon: "Lena Park" };
    expect((await drafting(FERRY, { ...OF_FERRY, speakers })).names).toEqual(["Dr. Amara Osei", "Crew"]);
  });

  it("seats the brief's author, and a person whose wish it leaves out", async () => {
    const brief = briefOf("Where is the wedding? I want the barn. We have yet to hear from Omar, who lives in York.");
    const { names, sourceAt, scenario } = await drafting(brief, {
      kinds: { Omar: "person", York: "thing" },
      stances: { Omar: "Omar wants a wedding near his home." },
    });
    expect(names).toEqual(["Author", "Omar"]);
    expect([scenario.actors[1]?.stance, sourceAt("actors", 1, "stance")]).toEqual([
      "Omar wants a wedding near his home.",
      null,
    ]);
  });

  it("does not take another language's word for the author's I", async () => {
    const brief = briefOf("Chi paga il nuovo tetto della casa? I vicini vogliono aspettare. Anna vuole pagare subito.");
    const { names } = await drafting(brief, { speakers: { vicini: "vicini", Anna: "Anna" } });
    expect(names).toEqual(["Vicini", "Anna"]);
  });

  it("finds parties in a document, and cites their page", async () => {
    const passages = [{ text: "The tenants oppose a higher rent. The landlord wants a new roof.", page: 3 }];
    const brief = briefOf("Who pays for the roof?", [{ name: "minutes.pdf", passages }]);
    const { names, sourceAt, scenario } = await drafting(brief, {
      speakers: { tenants: "The tenants", landlord: "The landlord" },
    });
    expect(names).toEqual(["Tenants", "Landlord"]);
    expect(sourceAt("actors", 0, "stance")?.place).toBe("minutes.pdf, page 3");
    expect(scenario.documents).toEqual(["minutes.pdf"]);
  });

  it("adds parties to a brief that names none, as inferred", async () => {
    const parties = "1. Shopkeepers: We want cars, because they bring custom.\n2. Parents: We want a safe street.";
    const { names, sourceAt } = await drafting(briefOf("Should the high street be closed to cars?"), { parties });
    expect(names).toEqual(["Shopkeepers", "Parents"]);
    expect(sourceAt("actors", 0, "name")).toBeNull();
  });

  it("makes a question of what must be decided, and asks the model for none", async () => {
    const { scenario, sourceAt, model } = await drafting(briefOf("The club must decide whether to sell its van."), {});
    expect(scenario.topics.map(({ question }) => question)).toEqual(["Should we sell our van?"]);
    expect(sourceAt("topics", 0, "question")?.text).toBe("The club must decide whether to sell its van.");
    expect(JSON.stringify(model.said)).not.toContain("List the questions");
  });

  it("drops a question that only asks what the text says", async () => {
    const questions = "1. What is the issue with the van?\n2. Who should drive the van?";
    const { scenario } = await drafting(briefOf("Nobody likes driving the van."), { questions });
    expect(scenario.topics.map(({ question }) => question)).toEqual(["Who should drive the van?"]);
  });

  it("seats no document, employer or invented thing, and reads notes with no capitals", async () => {
    const text =
      "Who drives the van? It belongs to all of us. See the rota. Ann from Legal wants it. clerks want it too.";
    const { names } = await drafting(briefOf(text), {
      speakers: { belongs: "All of us", rota: "The rota", Ann: "Ann", clerks: "clerks" },
      kinds: { Legal: "person" },
    });
    expect(names).toEqual(["Ann", "Clerks"]);
    const parties = "1. Monday: From eight.\n2. Bakers: We want rest.\n3. Diners: We want bread.";
    const widened = await drafting(briefOf("When should the shop open?"), { parties, kinds: { Monday: "thing" } });
    expect(widened.names).toEqual(["Bakers", "Diners"]);
  });

  it.each(["Sailing with a bonus for drivers", "Sailing five days a week"])(
    "prefers a party's own words to %j",
    async (invented) => {
      const options = { ...OF_FERRY.options, "suits Crew": invented };
      const { scenario } = await drafting(FERRY, { ...OF_FERRY, options });
      expect(Object.values(scenario.topics[0]?.options ?? {})).toContain("The crew oppose sailing in storms.");
    },
  );

  it("keeps the brief's language when the model slips into English", async () => {
    const brief = briefOf(
      "Der Verein muss entscheiden, ob er einen Kunstrasen baut. Jana Vogt will auch im Winter trainieren. " +
        "Uwe Brandt lehnt einen Kredit ab.",
    );
    const { scenario } = await drafting(brief, {
      speakers: { Vogt: "Jana Vogt", Brandt: "Uwe Brandt" },
      questions: "1. Should the club build the pitch?",
      options: { "Jana Vogt": "Training in the winter", "Uwe Brandt": "Kein Kredit" },
      reasons: { Vogt: "1. The children would play all year." },
    });
    expect(scenario.language).toBe("German");
    const words = [
      ...scenario.topics.flatMap(({ question, options }) => [question, ...Object.values(options)]),
      ...scenario.actors.flatMap(({ stance, concerns = [] }) => [stance, ...concerns.map(({ text }) => text)]),
    ];
    expect(words).toContain("Kein Kredit");
    expect(words.join(" ")).not.toMatch(/\bthe\b/i);
  });

  it("says when the actors agree, and when text went unread", async () => {
    const passages = Array.from({ length: 60 }, (_, at) => ({ text: `Item ${at} was noted.` }));
    const brief = { ...FERRY, documents: [{ name: "log.txt", passages }] };
    const { notes, model } = await drafting(brief, { ...OF_FERRY, options: { suits: "A daily crossing" } });
    expect(notes.join("\n")).toMatch(/40 of 65 sentences.*no disagreement.*start in agreement/s);
    expect(model.said.length).toBeLessThan(40);
  });

  it("goes on after a spent budget to the same draft, and repeats no request", async () => {
    const say = () => "The crew";
    const [whole, halted] = [scriptedModel({ say, weigh: () => null }), scriptedModel({ say, weigh: () => null })];
    const straight = await playInMemory(createDraft(FERRY, assembleDraft), FERRY, { model: whole });
    const paused = await playInMemory(createDraft(FERRY, assembleDraft), FERRY, {
      model: halted,
      budget: { maxRequests: 2 },
    });
    expect(paused.run.status).toBe("paused");
    expect((await paused.resume({ maxRequests: 1000 })).run.outcome?.yaml).toBe(straight.run.outcome?.yaml);
    expect(halted.said).toHaveLength(whole.said.length);
  });

  it("gives a valid scenario whatever the brief and the replies", async () => {
    const pieces = [
      ...["Ann", "Chair", "constructor", "__proto__", "all", "I", "wants", "because it is far too late", "2", "1. "],
      ...[" ", " ", ". ", "? ", ": ", "\n", " and ", "#", '"', "(", "\\", "字", "é", "🙂", "\u0000", "\u2028", "null"],
    ];
    const text = fc.array(fc.constantFrom(...pieces), { maxLength: 14 }).map((parts) => parts.join(""));
    const table = text.map((reply) => ({ "": reply }));
    const replies = fc.record({
      ...{ speakers: table, stances: table, options: table, reasons: table },
      ...{ questions: text, parties: text },
    });
    await fc.assert(
      fc.asyncProperty(text, replies, async (typed, said) => {
        fc.pre(/\p{L}/u.test(typed));
        const { names, scenario } = await drafting(briefOf(typed.trim()), said);
        expect(names.length).toBeGreaterThan(1);
        for (const { options } of scenario.topics) expect(Object.keys(options).length).toBeGreaterThan(1);
      }),
      { seed: 1, numRuns: 150 },
    );
  });
});

describe("a draft with free latitude", () => {
  const concern = { topic: 1, option: 1, side: "for", text: "Patients must reach the clinic.", quotation: "" };
  const actor = (name: string, option: number, more = {}) => ({
    ...{ name, stance: "We have our reasons.", quotation: "", positions: [option], concerns: [concern] },
    ...more,
  });
  const whole = {
    title: "The winter ferry",
    situation: "The ferry may stop in winter.",
    topics: [
      {
        question: "How often does the ferry sail?",
        quotation: "",
        options: ["Daily", "daily.", "Never"].map((words) => ({ words, quotation: "" })),
      },
    ],
    actors: [
      actor("Osei", 2, { quotation: "wants a daily crossing" }),
      actor("The crew", 3, { quotation: "the crew will all resign", concerns: [{ ...concern, option: 9 }, concern] }),
      actor("Dr. Amara Osei", 1),
      actor("Daily", 1, { concerns: [] }),
    ],
  };

  it("takes one request, and keeps only what holds up", async () => {
    const { names, scenario, sourceAt, model } = await drafting(FERRY, { whole }, FREE);
    expect(model.said).toHaveLength(1);
    expect(names).toEqual(["Dr. Amara Osei", "Crew"]);
    expect(Object.values(scenario.topics[0]?.options ?? {})).toEqual(["Daily", "Never"]);
    expect(scenario.actors.map(({ positions = {} }) => Object.values(positions))).toEqual([["daily"], ["never"]]);
    expect(scenario.actors[1]?.concerns).toHaveLength(1);
    expect(sourceAt("actors", 0, "stance")?.text).toContain("Dr. Amara Osei wants a daily crossing");
    expect(sourceAt("actors", 1, "stance")).toBeNull();
  });

  it.each([
    [
      ["Virginia", "West Virginia", "Ohio"],
      ["Virginia", "West Virginia", "Ohio"],
    ],
    [
      ["Nurses (day)", "Nurses (night)", "Nurses"],
      ["Nurses (day)", "Nurses (night)", "Nurses"],
    ],
    [
      ["Residents", "Council", "Residents"],
      ["Residents", "Council", "Residents (2)"],
    ],
  ])("gives each of %j its own position", async (listed, seated) => {
    const actors = listed.map((name, at) => actor(name, [1, 1, 3][at] ?? 0));
    const { names, scenario } = await drafting(FERRY, { whole: { ...whole, actors } }, FREE);
    expect(names).toEqual(seated);
    expect(scenario.actors.flatMap(({ positions = {} }) => Object.values(positions))).toEqual([
      "daily",
      "daily",
      "never",
    ]);
  });

  it.each([
    ["Ohio pays Virginia", "Virginia pays Ohio"],
    ["Closing before June", "Closing after June"],
    ["Plan A first", "Plan first"],
  ])("keeps the options %j and %j apart", async (...both) => {
    const topics = [{ ...whole.topics[0], options: both.map((words) => ({ words, quotation: "" })) }];
    const actors = [actor("Ann", 1), actor("Bo", 2)];
    const { scenario } = await drafting(FERRY, { whole: { ...whole, topics, actors } }, FREE);
    expect(Object.values(scenario.topics[0]?.options ?? {})).toEqual(both);
  });

  it("falls back on small steps, and says so", async () => {
    const { names, notes } = await drafting(FERRY, { ...OF_FERRY, whole: "Sorry." }, FREE);
    expect(names).toEqual(["Dr. Amara Osei", "Crew"]);
    expect(notes[0]).toContain("small steps");
  });
});
