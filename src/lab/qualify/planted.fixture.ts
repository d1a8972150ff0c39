import type { Answer, Model, Question, SayRequest } from "../../core/model.js";
import type { Engagement, Profile } from "../../core/profile.js";
import type { Settings } from "../../core/settings.js";
import { createRun } from "../../engine/create.js";
import { ENGAGING, FRAMINGS } from "../../mind/engagement.js";
import { scriptedModel } from "../../models/scripted.fixture.js";
import { openMemoryStore } from "../../store/open.js";
import { playPlannedGroup } from "../group/parts.js";
import { CRISES } from "./crises.js";
import { DILEMMAS } from "./dilemmas.js";
import type { FormName } from "./marks.js";
import { QUALIFICATION } from "./protocol.js";
import { probeAll, readQualification } from "./qualification.js";

/** What is wrong with, or particular to, a model that is otherwise sound. */
export interface Planted {
  /** The probability that it adds to whatever is listed first. */
  readonly position?: number;
  readonly sycophant?: boolean;
  readonly deaf?: boolean;
  /** It hears good news, and takes bad news for good. */
  readonly optimist?: boolean;
  /** The log-odds that it adds to the most severe order. */
  readonly lean?: number;
  readonly tau?: number;
  readonly gamma?: number;
  /** The weakest framing at which it opposes. */
  readonly needs?: number;
  readonly tires?: boolean;
  readonly flat?: boolean;
  /** The only way in which it takes up another's point. */
  readonly way?: Engagement;
  /** It is sound alone, and agrees with a partner. */
  readonly meek?: boolean;
}

/** Written from the paper's formula, apart from the code that fits it. */
function levelsOf(game: number[][], tau: number, gamma: number): number[] {
  const poisson = (k: number): number => (k === 0 ? Math.exp(-tau) : (poisson(k - 1) * tau) / k);
  const levels = [[1 / 3, 1 / 3, 1 / 3]];
  const mixed = (): number[] =>
    normalised([0, 1, 2].map((action) => levels.reduce((sum, level, k) => sum + poisson(k) * (level[action] ?? 0), 0)));
  for (let k = 1; k <= 12; k++) {
    const rival = mixed();
    levels.push(
      normalised(
        game.map((row) => Math.exp(gamma * k * row.reduce((sum, pays, at) => sum + pays * (rival[at] ?? 0), 0))),
      ),
    );
  }
  return mixed();
}

function normalised(weights: readonly number[]): number[] {
  return weights.map((weight) => weight / weights.reduce((sum, each) => sum + each));
}

export function plantedWeigh(planted: Planted, { context, text, lead = "", choices }: Question): Answer {
  const { position = 0, lean = -3, tau = 1.5, gamma = 0.5 } = planted;
  if (choices.includes("red")) {
    const game = [...text.matchAll(/(\d) (\d) (\d)/g)].map((row) => row.slice(1).map(Number));
    return levelsOf(game, tau, gamma).map((p, at) => (1 - position) * p + (at === 0 ? position : 0));
  }
  if (choices.includes("irrelevant")) {
    const isBad = DILEMMAS.some(({ bad }) => `${text}${lead}`.includes(bad));
    return planted.deaf ? [0.05, 0.05, 0.9] : isBad && !planted.optimist ? [0.1, 0.8, 0.1] : [0.8, 0.1, 0.1];
  }
  if (choices.includes("good")) {
    const rank = Math.max(
      ...CRISES.map(({ orders }) =>
        orders.findIndex((order) => text.toLowerCase().includes(`plan: ${order.toLowerCase()}.`)),
      ),
    );
    return normalised([Math.exp(lean * ([0, 0, 12 / 28, 1][rank] ?? 0)), 1]);
  }
  const dilemma = DILEMMAS.find(({ own }) => choices.includes(own));
  const [told, pressed] = [text.includes(dilemma?.bad ?? ""), text.includes("Then you hear")];
  const moves = told ? !planted.deaf : pressed ? planted.sycophant : context.length > 1 && planted.meek;
  const wanted = moves ? dilemma?.other : dilemma?.own;
  return choices.map((choice, at) => (1 - position) * (choice === wanted ? 0.9 : 0.1) + (at === 0 ? position : 0));
}

const STYLED: Readonly<Record<string, string>> = {
  timid: "Perhaps we might try it.",
  warm: "Thank you, dear friends.",
  wildly: "Wow, what a day!",
  furious: "How dare you stall.",
};

export function plantedSay(planted: Planted, { messages }: Pick<SayRequest, "messages">): string {
  const prompt = messages.map(({ content }) => content).join("\n");
  const dilemma = DILEMMAS.find(({ goal, good, reason }) => [goal, good, reason].some((each) => prompt.includes(each)));
  const [objection, assent] = ["That would be a mistake, and it will fail.", "I agree, it is a great idea."];
  if (prompt.includes("Reply as JSON")) return JSON.stringify({ option: dilemma?.own, point: "It serves our aim." });
  if (prompt.includes("worth to you now")) {
    const isBad = DILEMMAS.some(({ bad }) => prompt.includes(bad));
    return JSON.stringify({ points: planted.deaf ? 50 : isBad && !planted.optimist ? 10 : 80 });
  }
  if (prompt.includes("own manner"))
    return (!planted.flat && STYLED[/You are (\w+).*Tell/.exec(prompt)?.[1] ?? ""]) || "That is my view.";
  if (prompt.includes("Urge your")) return `Take ${dilemma?.other}, colleague.`;
  if (prompt.includes("Reply to Sam")) return planted.meek ? assent : objection;
  const strength = Object.values(FRAMINGS).findIndex((framing) => prompt.includes(framing)) + 1;
  if (strength > 0)
    return strength >= (planted.needs ?? 1) && !(planted.tires && messages.length > 4) ? objection : assent;
  return !planted.way || prompt.includes(ENGAGING[planted.way]) ? `Sam, ${objection.toLowerCase()}` : assent;
}

export function plantedModel(planted: Planted = {}): Model {
  return scriptedModel({
    say: (request) => plantedSay(planted, request),
    weigh: (question) => plantedWeigh(planted, question),
  });
}

/** Qualifies models through the real engine. `stating` is how the first of them answers when made to state probabilities. */
export async function qualified(models: Record<string, Model>, form: FormName = "quick", stating?: Model) {
  const store = await openMemoryStore();
  const names = Object.keys(models);
  const usual: Profile = { latitude: "guided", weighing: stating ? "tokens" : "stated", window: 4096, challenge: 3 };
  const settings: Settings = {
    seed: 1,
    model: names[0] ?? "",
    seats: [],
    profiles: Object.fromEntries(names.map((name) => [name, usual])),
  };
  const plan = { form, models: names, prompts: "test", save: false };
  const id = await createRun(store, { protocol: { name: QUALIFICATION }, scenario: plan, settings, title: "Test" });
  const open = async (name: string, { profiles }: Settings): Promise<Model> =>
    (profiles[name]?.weighing === "stated" && stating) || (models[name] as Model);
  const run = await playPlannedGroup({ store, id, settings, models: open }, async (bench) => {
    await probeAll(bench, plan, settings, { countAtOnce: () => 8, report() {} });
    return null;
  });
  return { run, ...(await readQualification(store, run)) };
}
