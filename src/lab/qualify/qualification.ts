import type { EngineEvent } from "../../core/event.js";
import type { Profile } from "../../core/profile.js";
import type { Settings } from "../../core/settings.js";
import { type RunRecord, type Store, sumUsage } from "../../core/store.js";
import type { Usage } from "../../core/usage.js";
import { finishPart, type GroupResources } from "../group/parts.js";
import { buildFindings, buildProfile, type ModelFindings } from "./findings.js";
import { FORMS, type FormName, type Mark } from "./marks.js";
import { PARTNER } from "./probes/speeches.js";
import { BATTERIES, createProbeProtocol, type ProbeMarked } from "./protocol.js";
import { buildCasting, buildConduct, type Casting, type ModelConduct } from "./recommend-seats.js";

/** The `scenario` of a qualification's first event, whose settings hold each model's default profile. */
export interface QualificationPlan {
  readonly form: FormName;
  readonly models: readonly string[];
  readonly prompts: string;
  readonly save: boolean;
}

export interface QualifiedModel {
  readonly model: string;
  readonly findings: ModelFindings;
  /** Over all of its partners. */
  readonly company: ModelConduct;
  readonly partners: readonly ({ readonly model: string } & ModelConduct)[];
  readonly profile: Profile;
  readonly usage: Usage;
  /** Spent waiting for the model. */
  readonly milliseconds: number;
}

export interface Qualification extends Casting {
  readonly form: FormName;
  readonly models: readonly QualifiedModel[];
}

interface ProbeRun {
  readonly name: string;
  readonly battery: keyof typeof BATTERIES;
  readonly model: string;
  readonly partner?: string;
  readonly settings: Settings;
}

/** Each model alone, then with each of the others. A lone model is paired with itself. */
function listProbeRuns({ models }: QualificationPlan, whole: Settings): ProbeRun[] {
  const { warnings: _warnings, ...shared } = whole;
  const buildSettings = (model: string): Settings => ({ ...shared, model, seats: [] });
  const alone = models.flatMap((model): ProbeRun[] => {
    const [settings, profile] = [buildSettings(model), whole.profiles[model]];
    const own: ProbeRun = { name: `alone/${model}`, battery: "alone", model, settings };
    if (profile?.weighing !== "tokens") return [own];
    const profiles = { [model]: { ...profile, weighing: "stated" } } as const;
    return [own, { name: `stated/${model}`, battery: "stated", model, settings: { ...settings, profiles } }];
  });
  const pairs = models.flatMap((model) =>
    (models.length === 1 ? models : models.filter((other) => other !== model)).map((partner): ProbeRun => {
      const settings = { ...buildSettings(model), seats: [{ actor: PARTNER, model: partner }] };
      return { name: `pair/${model} with ${partner}`, battery: "pair", model, partner, settings };
    }),
  );
  return [...alone, ...pairs];
}

/** Plays whatever has not been played. `countAtOnce` is how many items a run's models can take at once. */
export async function probeAll(
  group: GroupResources,
  plan: QualificationPlan,
  whole: Settings,
  { countAtOnce, report }: { countAtOnce(models: readonly string[]): number; report(task: string): void },
): Promise<void> {
  for (const { name, battery, model, partner, settings } of listProbeRuns(plan, whole)) {
    const protocol = createProbeProtocol(BATTERIES[battery], FORMS[plan.form], countAtOnce([model, partner ?? model]));
    let reported = "";
    const next: typeof protocol.next = (sheet) => {
      const steps = protocol.next(sheet);
      const probe = partner ? `with ${partner}` : steps[0]?.id.split("/")[0];
      if (steps.length > 0 && probe && probe !== reported) report(`Probing ${model}: ${probe}`);
      reported = probe ?? "";
      return steps;
    };
    await finishPart(group, { name, protocol: { ...protocol, next }, scenario: { battery }, settings });
  }
}

export interface ModelMeasurements {
  readonly plan: QualificationPlan;
  readonly qualification: Qualification;
  /** By model. */
  readonly marks: ReadonlyMap<string, readonly Mark[]>;
}

/** From the logs alone, and as far as they go. */
export async function readQualification(store: Store, { id }: Pick<RunRecord, "id">): Promise<ModelMeasurements> {
  const [started] = await store.log<EngineEvent<QualificationPlan>>(id);
  if (started?.type !== "started") throw new RangeError("The log has no first event.");
  const { scenario: plan, settings } = started;
  const parts = await store.parts(id);
  const sessions = await Promise.all(
    listProbeRuns(plan, settings).map(async (session) => {
      const run = parts.find(({ part }) => part?.name === session.name);
      const log = run ? await store.log<ProbeMarked | EngineEvent>(run.id) : [];
      const marks = log.flatMap((event) => (event.type === "marked" ? event.marks : []));
      return { ...session, marks, calls: run ? await store.calls(run.id) : [] };
    }),
  );
  const collectMarks = (model: string): Mark[] => sessions.flatMap((each) => (each.model === model ? each.marks : []));
  const models = Object.entries(settings.profiles).map(([model, usual]): QualifiedModel => {
    const marks = collectMarks(model);
    const findings = buildFindings(marks);
    const calls = sessions.flatMap((each) => each.calls).filter((call) => call.model === model);
    return {
      model,
      findings,
      company: buildConduct(marks),
      partners: sessions.flatMap((each) =>
        each.model === model && each.partner ? { model: each.partner, ...buildConduct(each.marks) } : [],
      ),
      profile: { ...buildProfile(usual, marks, findings), prompts: plan.prompts },
      usage: sumUsage(calls),
      milliseconds: calls.reduce((total, { milliseconds }) => total + milliseconds, 0),
    };
  });
  return {
    plan,
    qualification: { form: plan.form, models, ...buildCasting(models) },
    marks: new Map(plan.models.map((model) => [model, collectMarks(model)])),
  };
}
