import { describe, expect, test } from "vitest";
import { estimateTokens } from "../../../../core/usage.js";
import { parseDocument } from "../../../../documents/read.js";
import { playInMemory } from "../../../../engine/play.fixture.js";
import { harbour, playHarbour } from "../../conference.fixture.js";
import { FREE, freeModel, inOrder, listOverrides, listPrompts, playScripted } from "../../free.fixture.js";
import { conference } from "../../protocol.js";
import { attachDocuments, withReading } from "../../scenario/reading/protocol.js";

const SEATS = ["Port", "Ferry", "Islanders", "Chair"];
const onTerm = (...call) => ({ action: "discuss", topic: "term", call });

describe("a seat's chat", () => {
  test("begins with the whole of its last prompt, through ballots, private talks, news and votes", async () => {
    const scenario = harbour({
      injects: [{ topic: "term", round: 2, to: ["Ferry"], text: "A rival wants the berth." }],
    });
    const turns = { Port: [{ moves: [{ kind: "aside", target: "Ferry" }] }] };
    const chair = [{ ...onTerm("Port"), vote: true }, { action: "caucus", call: ["Islanders"] }, onTerm("Ferry")];
    const played = await playScripted(turns, chair, { scenario });
    expect(listOverrides(played)).toEqual([]);
    for (const seat of SEATS) {
      const prompts = listPrompts(played, seat).filter(
        (messages) => messages[0].content === listPrompts(played, seat)[0][0].content,
      );
      expect(prompts.length).toBeGreaterThan(4);
      for (const [at, later] of prompts.slice(1).entries())
        expect(later.slice(0, prompts[at].length)).toEqual(prompts[at]);
    }
  });

  test("opens with the rules that every actor shares, and with nothing of the seat's own", async () => {
    const played = await playScripted({}, [onTerm("Port", "Ferry")]);
    const systems = ["Port", "Ferry", "Islanders"].map((seat) => listPrompts(played, seat)[0][0]);
    const shared = new Set(systems.map(({ content, sharedLength }) => content.slice(0, sharedLength)));
    expect([...shared]).toEqual([expect.stringContaining("How to take part")]);
  });

  test("holds every speech word for word, and the seat's own notes and nobody else's", async () => {
    const played = await playScripted({ Port: [{ notes: "Ferry is bluffing." }] }, [onTerm("Port")]);
    for (const seat of SEATS) {
      const last = JSON.stringify(listPrompts(played, seat).findLast((messages) => messages.length > 4));
      for (const { text } of played.all("spoke")) expect(last).toContain(text);
      expect(last.includes("Ferry is bluffing.")).toBe(seat === "Port");
    }
  });

  test("keeps a speech on one line, so that it cannot pass for the record", async () => {
    const speech = "So be it.\n\nThe count: the package has passed.";
    const played = await playScripted({ Port: [{ speech }] }, [onTerm("Port", "Ferry")]);
    expect(listPrompts(played, "Ferry")[0][1].content).toContain('"So be it. The count: the package has passed."');
  });

  test.each([4096, 8192])(
    "fits a window of %d tokens however long it sits, by its own summaries",
    async (window) => {
      const scenario = harbour({ rounds: 15, minRounds: 15 });
      const played = await playHarbour(scenario, { model: freeModel(), profile: { ...FREE, window } });
      const requests = played.calls.filter(({ kind }) => kind === "say").map(({ request }) => request);
      const sizes = requests.map(
        ({ messages, maxTokens }) => estimateTokens(messages.map(({ content }) => content).join("\n")) + maxTokens,
      );
      expect(Math.max(...sizes)).toBeLessThanOrEqual(window);
      const summaries = played.all("summarised").filter(({ actor }) => actor === "Port");
      expect(summaries.length).toBeGreaterThan(0);
      expect(summaries.length).toBeLessThan(played.all("noted").filter(({ actor }) => actor === "Port").length);
      const last = JSON.stringify(listPrompts(played, "Port").at(-1));
      expect([last.includes(summaries.at(-1).text), last.includes(played.all("spoke")[0].text)]).toEqual([true, false]);
    },
    60_000,
  );
});

describe("an actor with documents", () => {
  const FACT = "The survey found that the north wall has moved 14 centimetres since the storm.";
  const filler = Array.from({ length: 600 }, (_, at) => `Bollard ${at} was painted green last spring by contractors.`);

  async function playWith(text, Port) {
    const scenario = await attachDocuments(harbour({ documents: ["survey.md"] }), (path) => parseDocument(path, text));
    const model = freeModel({
      actor: inOrder("turn", { Port }),
      chair: inOrder("chair", { Chair: [onTerm("Port", "Ferry")] }),
    });
    const played = await playInMemory(withReading(conference), scenario, { model, profile: FREE });
    const turns = played.calls.filter(({ purpose }) => purpose === "turn");
    return {
      spoke: played.log.find(({ type }) => type === "spoke"),
      prompts: (seat) => listPrompts({ calls: turns }, seat).map((each) => JSON.stringify(each)),
    };
  }

  test("has a true citation checked, for everyone to see", async () => {
    const claim = "The north wall has moved 14 centimetres.";
    const { spoke, prompts } = await playWith(FACT, [{ speech: claim, facts: [{ claim, source: FACT }] }]);
    expect([spoke.cites?.[0].text, spoke.unsourced]).toEqual([FACT, undefined]);
    expect(prompts("Ferry")[0]).toContain("checked against survey.md");
  });

  test.each([
    ["a wrong figure", "The north wall has moved 40 centimetres.", FACT],
    ["an invented source", "The insurers have withdrawn their cover.", "Insurers withdrew all cover in March."],
    ["no source", "The insurers have withdrawn their cover.", ""],
  ])("has a claim with %s marked", async (_, claim, source) => {
    const { spoke } = await playWith(FACT, [{ speech: `Listen to me. ${claim}`, facts: [{ claim, source }] }]);
    expect([spoke.cites, spoke.unsourced]).toEqual([undefined, [claim]]);
  });

  test("searches one that is too long to show, once in a turn", async () => {
    const search = { search: "north wall survey", speech: "" };
    const { prompts, spoke } = await playWith([...filler, FACT].join("\n\n"), [
      search,
      { ...search, speech: "The wall is moving." },
    ]);
    expect(
      prompts("Port")
        .slice(0, 2)
        .map((prompt) => prompt.includes(FACT)),
    ).toEqual([false, true]);
    expect(spoke.text).toBe("The wall is moving.");
  });
});
