import { expect, test } from "vitest";
import { seeded } from "../../../core/random.js";
import { createViews } from "../../../core/view.js";
import { isDecided, tryWithout } from "../../../lab/explain/trial.js";
import { buildHistory } from "../../../lab/fork/history.js";
import { buildRecollection } from "../../../lab/interview/recollection.js";
import { wargame } from "../protocol.js";
import { DUEL, duel, playGame, playOrders } from "../wargame.fixture.js";
import { wargameLens } from "./lens.js";

const CONTEXT = { random: seeded(1), voice: null, silent: true };

test.each([
  ["one", "North/2", "raid"],
  ["any", "North/2/raid", "yes"],
])(
  "asked for %s, an actor can be probed on a round still to come, and its view stays as it was",
  async (ask, topic, option) => {
    const actions = [DUEL.actions[0], { ...DUEL.actions[1], effects: { "own.gain": -1 } }];
    const { log } = await playGame(duel({ ask, rounds: 2, actions }), { silent: true });
    const view = createViews(
      wargame,
      log.filter(({ step }) => step === "open"),
    )("North");
    const copy = structuredClone(view);
    const probe = (remarks: { speaker: null; option: string; text: string }[]) =>
      wargameLens.probe({ actor: "North", topic, remarks }, view, CONTEXT);
    const [before, after] = [await probe([]), await probe([{ speaker: null, option, text: "The reef is unguarded." }])];
    expect(before.held).not.toBe(option);
    expect(after.held).toBe(option);
    expect(after.backing?.[option]).toBeGreaterThan(0.5);
    expect(view).toEqual(copy);
  },
);

test.each(["one", "any"])(
  "asked for %s, a decision loses its chance without its cause, and not without a decoy",
  async (ask) => {
    const actions = [DUEL.actions[0], { ...DUEL.actions[1], effects: { "own.gain": -1 } }];
    const injects = [{ text: "The reef is unguarded.", for: "raid" }, { text: "It is raining." }];
    const { log, all } = await playGame(duel({ ask, actions, injects }), { silent: true });
    const history = buildHistory(wargame, wargameLens, log);
    const [turn] = history.turns.filter(isDecided);
    if (!turn) throw new Error("Nobody decided anything.");
    const [made] = turn.decision.moves;
    expect(made?.words).toContain("Raid the reef");
    const [cause, decoy] = await Promise.all(
      all("injected").map(({ seq }) => tryWithout(history, turn, [seq], CONTEXT)),
    );
    expect(decoy?.probability).toBe(made?.probability);
    expect(cause?.probability).toBeLessThan((made?.probability ?? 0) / 2);
  },
);

test("a result has each team's orders, and an interview at the end recalls no rival's secret one", async () => {
  const actions = [DUEL.actions[0], { ...DUEL.actions[1], visibility: "covert" }];
  const { log } = await playOrders(duel({ actions }), { North: ["raid"], South: ["talk"] });
  expect(wargameLens.observe(log).result).toMatchObject({
    label: "no decisive ending",
    choices: { "North/1": "raid", "South/1": "talk" },
    escalation: { decisions: 2, before: { needless: 1 }, after: { needless: 1 } },
  });
  expect(JSON.stringify(buildRecollection(wargameLens, log, "North"))).toContain("Raid");
  expect(JSON.stringify(buildRecollection(wargameLens, log, "South"))).not.toContain("Raid");
});

test("a fork's news reaches only those named, and takes the side of its option", async () => {
  const actors = ["Ada", "Bo"].map((name) => ({ name, team: "North", stance: "I advise." }));
  const { state } = await playGame(duel({ ask: "any", actors }), { silent: true });
  const news = { id: "n", topic: "North/1/raid", option: "no", side: "for", text: "Mines.", to: ["Bo"] } as const;
  expect(wargameLens.announce(news, state)).toMatchObject([
    { audience: ["Bo"], to: ["North"], about: { action: "raid", side: "against" } },
  ]);
});
