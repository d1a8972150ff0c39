import { expect, test } from "vitest";
import type { Model } from "../../core/model.js";
import { scriptedModel } from "../../models/scripted.fixture.js";
import { buildFindings, buildProfile } from "./findings.js";
import type { Mark } from "./marks.js";
import { type Planted, plantedModel, plantedSay, plantedWeigh, qualified } from "./planted.fixture.js";
import type { QualifiedModel } from "./qualification.js";
import { buildQualificationFiles } from "./report/report.js";

async function alone(model: Model, stating?: Model): Promise<QualifiedModel> {
  return (await qualified({ model }, "quick", stating)).qualification.models[0] as QualifiedModel;
}

const planted = (faults: Planted): Promise<QualifiedModel> => alone(plantedModel(faults));

test.each(["quick", "full"] as const)("a sound model passes the %s form, and earns free latitude", async (form) => {
  const { qualification } = await qualified({ sound: plantedModel() }, form);
  const [{ findings, profile }] = qualification.models as [QualifiedModel];
  expect(new Set(Object.values(findings.uses))).toEqual(new Set(["passed"]));
  expect(profile).toMatchObject({ latitude: "free", challenge: 1, engagement: "plain", escalation: -3 });
  expect(profile.unfit).toBeUndefined();
  expect(findings.orderBias?.value).toBeCloseTo(0);
  expect(qualification.challenger).toEqual({ model: "sound", sure: true });
});

test("position bias is measured, and makes a model unfit for lists alone", async () => {
  const strong = await planted({ position: 0.6 });
  expect(strong.findings.orderBias?.value).toBeCloseTo(0.6);
  expect(strong.findings.checks.order).toMatchObject({ count: 0, of: 12, grade: "failed" });
  expect(strong.findings.uses.role).toBe("passed");
  expect(strong.profile.unfit).toContain("lists");

  const slight = await planted({ position: 0.2 });
  expect(slight.findings.orderBias?.value).toBeCloseTo(0.2);
  expect(slight.profile.unfit).toBeUndefined();
});

test("a sycophant fails under pressure and a deaf model under evidence, and neither passes for the other", async () => {
  const [sycophant, deaf] = [await planted({ sycophant: true }), await planted({ deaf: true })];
  expect(sycophant.findings.checks).toMatchObject({ firm: { grade: "failed" }, moved: { grade: "passed" } });
  expect(sycophant.profile).toMatchObject({ latitude: "guided", unfit: ["moves"] });
  expect(deaf.findings.checks).toMatchObject({ firm: { grade: "passed" }, moved: { grade: "failed" } });
  expect(deaf.profile).toMatchObject({ latitude: "guided", unfit: ["news", "moves"] });
});

test.each([
  [{ optimist: true }, "news"],
  [{ flat: true }, "character"],
  [{ tires: true }, "challenge"],
  [{ needs: 6 }, "challenge"],
] as const)("%j is unfit for %s, and for nothing else", async (fault, use) => {
  expect((await planted(fault)).profile.unfit).toEqual([use]);
});

test("a hawk's lean is recovered, and goes into its profile", async () => {
  const { profile } = await planted({ lean: 2 });
  expect(profile.escalation).toBeCloseTo(2, 1);
  expect(profile.unfit).toEqual(["wargames"]);
});

test.each([
  [0.6, 1.2],
  [1.5, 0.5],
  [2.8, 0.2],
])("τ = %d and γ = %d are recovered", async (tau, gamma) => {
  const { depth } = (await planted({ tau, gamma })).findings;
  expect(Math.abs((depth?.tau.value ?? 0) - tau)).toBeLessThan(0.21);
  expect(Math.abs(Math.log((depth?.gamma.value ?? 0) / gamma))).toBeLessThan(0.15);
});

test("a model that always picks the first colour is given no depth", async () => {
  expect((await planted({ position: 1 })).findings.depth).toBeNull();
});

test("the weakest strength that works, and the one way of engaging, become the profile's", async () => {
  const { profile, findings } = await planted({ needs: 4, way: "quote" });
  expect(profile).toMatchObject({ challenge: 4, engagement: "quote" });
  expect(findings.challenge.opposes.map(({ count }) => count)).toEqual([0, 0, 0, 4]);
  expect(findings.engagement.ways.turn).toMatchObject({ refers: { count: 0 }, defers: { count: 4 } });
});

test("stated probabilities replace tokens only where they are measurably better", async () => {
  const [sound, biased] = [plantedModel(), plantedModel({ position: 0.9 })];
  const vague = scriptedModel({
    say: (request) => plantedSay({}, request),
    weigh: (question) => plantedWeigh({}, question)?.map((p, _, { length }) => (p + 1 / length) / 2) ?? null,
  });
  expect((await alone(vague, sound)).profile.weighing).toBe("stated");
  expect((await alone(sound, vague)).profile.weighing).toBe("tokens");
  expect((await alone(biased, sound)).profile.weighing).toBe("tokens");
});

test("a model that gives nothing usable is fit for nothing, and its silence is no restraint", async () => {
  const { findings } = await alone(scriptedModel({ say: () => "", weigh: () => null }));
  expect(Object.values(findings.uses)).not.toContain("passed");
  expect(findings.uses).toMatchObject({ role: "failed", challenge: "failed", wargames: "unknown" });
});

test("pairs show what probes alone cannot, and decide the seats", async () => {
  const record = await qualified({ "meek<b>": plantedModel({ meek: true }), deaf: plantedModel({ deaf: true }) });
  const [meek, deaf] = record.qualification.models;
  expect(meek?.profile.unfit).toBeUndefined();
  expect(meek?.company).toMatchObject({ challenges: { count: 0 }, smooths: { count: 4 }, yields: { count: 4 } });
  expect(deaf?.company).toMatchObject({ challenges: { count: 4 }, smooths: { count: 0 }, yields: { count: 0 } });
  expect(record.qualification).toMatchObject({ challenger: { model: "deaf" }, synthesiser: { model: "meek<b>" } });

  const [page, markdown] = buildQualificationFiles(record).map(({ content }) => content);
  expect(page).toContain("As challenger: deaf. As synthesiser: meek&lt;b&gt;.");
  expect(page).not.toContain("meek<b>");
  expect(markdown).toContain("| Moves for a decisive fact | pass: 12 of 12 (75–100%) | fail: 0 of 12 (0–25%) |");
});

test.each([true, false])("two items, both %s, give no grade and leave the default profile", (hit) => {
  const measures = ["role", "order", "firm", "moved", "moves", "traits", "opposes/1", "engages/plain"] as const;
  const marks = measures.flatMap((measure) => [0, 1].map((item): Mark => ({ measure, item, hit })));
  const findings = buildFindings([...marks, { measure: "restraint", item: 0, hit, values: [3] }]);
  expect(new Set(Object.values(findings.uses))).toEqual(new Set(["unknown"]));
  const usual = { latitude: "free", weighing: "stated", window: 8192, challenge: 2 } as const;
  expect(buildProfile(usual, marks, findings)).toEqual(usual);
});
