import { expect, test } from "vitest";
import { DissensusError } from "../../core/errors.js";
import type { Model } from "../../core/model.js";
import { addUsage, NO_USAGE } from "../../core/usage.js";
import { conferenceLens } from "../../protocols/conference/lens/lens.js";
import { BARE, HARBOUR } from "../../scenario/harbour.fixture.js";
import type { StudyRecord } from "./record.js";
import { scenarioFile, studyInMemory, variedModel } from "./study.fixture.js";

const resultsOf = ({ arms }: StudyRecord) =>
  arms.map(({ runs }) => runs.map(({ seed, result, tracks }) => ({ seed, result, tracks })));

test("every arm plays the same seeds, and only the study is listed", async () => {
  const study = await studyInMemory("supplier", { runs: 3, seed: 7, variants: ["rival-bid"], controls: ["twins"] });
  expect(study.arms.map(({ id, runs }) => [id, runs.map(({ seed }) => seed)])).toEqual(
    ["scenario", "variant/rival-bid", "control/twins"].map((id) => [id, [7, 8, 9]]),
  );
  expect((await study.store.runs()).map(({ id }) => id)).toEqual([study.id]);
  expect(study.arms[0]?.verdict?.name).toBe("unknown");
  expect(new Set(study.arms[2]?.cast?.actors.map(({ stance }) => stance)).size).toBe(1);
  expect((await study.store.log(study.arms[0]?.runs[0]?.id ?? "")).at(-1)?.seq).toBeGreaterThan(20);
});

test("with guided latitude, a silent and a spoken run with one seed make the same moves", async () => {
  const [spoken, silent] = [variedModel(), variedModel()];
  const moves = async (script: Model, options: object) => {
    const { arms, store } = await studyInMemory("summit", { runs: 2, script, ...options });
    const logs = await Promise.all((arms[0]?.runs ?? []).map(({ id }) => store.log<never>(id)));
    return logs.map(conferenceLens.observe).map(({ decisions, positions, result }) => ({
      moves: decisions.map(({ step, actor, moves }) => ({ step, actor, moves })),
      positions,
      result,
    }));
  };
  const aloud = await moves(spoken, {});
  expect(await moves(silent, { silent: true, spoken: 0 })).toEqual(aloud);
  expect(aloud[0]).not.toEqual(aloud[1]);
  expect(spoken.said.length).toBeGreaterThan(40);
  expect(silent.said).toEqual([]);
});

test("parallel runs ask each question once, and the study counts them", async () => {
  const script = variedModel();
  const study = await studyInMemory("red-team", { runs: 8, silent: true, spoken: 0, script, width: 8 });
  const asked = script.weighed.map((question) => JSON.stringify(question));
  expect(new Set(asked).size).toBe(asked.length);
  const runs = study.arms[0]?.runs ?? [];
  const calls = (await Promise.all(runs.map(({ id }) => study.store.calls(id)))).flat();
  const distinct = new Set(
    calls.flatMap((call) => (call.kind === "weigh" ? call.request.map((each) => JSON.stringify(each)) : [])),
  );
  expect(study.questions.asked).toBe(distinct.size);
  expect(study.questions.cached).toBeGreaterThan(distinct.size);
});

test("one budget covers every run, and a study that paused ends as it would have", async () => {
  const options = { runs: 3, controls: ["plain"], width: 4 };
  const whole = await studyInMemory("supplier", { ...options, script: variedModel() });
  const script = variedModel();
  let study = await studyInMemory("supplier", { ...options, script, maxRequests: 25 });
  expect(study).toMatchObject({ status: "paused", usage: { requests: 25 }, stop: { code: "budget.spent" } });
  expect(study.stop?.reason).toContain("The study has used 25 requests");

  study = await (await study.resume({ maxRequests: 120 })).resume({ maxRequests: Infinity });
  expect(study.status).toBe("finished");
  expect(resultsOf(study)).toEqual(resultsOf(whole));
  expect(study.arms.map(({ verdict }) => verdict)).toEqual(whole.arms.map(({ verdict }) => verdict));
  expect(study.parts).toHaveLength(whole.parts.length);
  expect(study.usage).toEqual(study.parts.map(({ usage }) => usage).reduce(addUsage, NO_USAGE));
  expect(script.said).toHaveLength(new Set(script.said.map((request) => JSON.stringify(request))).size);
});

function failingWhen(fails: (seed: number) => boolean): Model {
  const model = variedModel();
  const refusal = new DissensusError("model.refused", "The server refused.", "Check it.");
  return {
    ...model,
    say: (request, context) => (fails(request.seed) ? Promise.reject(refusal) : model.say(request, context)),
  };
}

test("a failed run is counted, and the others go on", async () => {
  let calls = 0;
  const study = await studyInMemory("supplier", { runs: 3, script: failingWhen(() => ++calls === 2) });
  expect(study.status).toBe("finished");
  expect(study.arms[0]?.runs.map(({ status, failure }) => failure?.code ?? status)).toEqual([
    "model.refused",
    "finished",
    "finished",
  ]);
});

test("a study whose runs keep failing stops early, and plays them again when resumed", async () => {
  let broken = true;
  const study = await studyInMemory("supplier", { runs: 5, script: failingWhen(() => broken) });
  expect(study).toMatchObject({ status: "failed", stop: { code: "model.refused" } });
  expect(study.arms[0]?.runs).toHaveLength(3);
  broken = false;
  expect((await study.resume()).arms[0]?.runs.map(({ status }) => status)).toEqual(Array(5).fill("finished"));
});

test("a scenario is derived once, and a variant derives only the card that it changes", async () => {
  const variants = `variants:
  limit: { actors: [{ name: Port, traits: { patience: 0.1 } }] }
  mood: { actors: [{ name: Ferry, stance: We would gladly stay for ever. }] }`;
  const file = scenarioFile(
    BARE.replace(/topics: .*\n/, /topics:\n.*?(?=actors:)/s.exec(HARBOUR)?.[0] ?? "") + variants,
  );
  const study = await studyInMemory(file, {
    runs: 2,
    variants: ["limit", "mood"],
    controls: ["none"],
    script: variedModel(),
  });
  const derived = await Promise.all(
    study.parts.map(async ({ id, part }) =>
      (await study.store.log(id)).flatMap((event) =>
        event.type === "card-derived" && "actor" in event ? `${part?.name} ${event.actor}` : [],
      ),
    ),
  );
  expect(derived.flat().sort()).toEqual([
    "derivation/scenario Ferry",
    "derivation/scenario Port",
    "derivation/variant/mood Ferry",
  ]);
  expect(study.arms.flatMap(({ runs }) => runs.map(({ status }) => status))).toEqual(Array(8).fill("finished"));
  const origins = study.assumptions
    .filter(({ actor }) => actor === "Port")
    .map(({ part, origin }) => `${part} ${origin}`);
  expect(origins).toEqual(expect.arrayContaining(["stance authored", "scores derived", "position derived"]));
  expect(JSON.stringify(study.assumptions)).not.toContain("7741");
});

test("each configuration with a model is probed and read blind", async () => {
  const { arms } = await studyInMemory("supplier", { runs: 1, controls: ["masks", "none"], script: variedModel() });
  const made = arms.map(({ verdict }) =>
    verdict?.measures.filter(({ id, of }) => of > 0 && ["decisive", "reading"].includes(id)).map(({ id }) => id),
  );
  expect(made).toEqual([["decisive", "reading"], ["decisive", "reading"], []]);
});

test("an interrupted study pauses, and says that it was the study", async () => {
  const study = await studyInMemory("supplier", { runs: 2, signal: AbortSignal.abort() });
  expect(study).toMatchObject({ status: "paused", stop: { reason: "The study was interrupted." } });
});
