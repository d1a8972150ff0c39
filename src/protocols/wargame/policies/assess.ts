import type { Answer, Message, Question } from "../../../core/model.js";
import type { Profile } from "../../../core/profile.js";
import type { Voice } from "../../../core/voice.js";
import type { Actor } from "../../../mind/actor.js";
import { asSentence, inSentence } from "../../../mind/text.js";
import type { Assessed } from "../rules/events.js";
import type { TeamRound, TeamState, Wargame } from "../rules/state.js";
import { shortenText } from "../rules/words.js";
import { sumRounded } from "../rules/worth.js";
import { listOutlook } from "../scenario/outlook.js";
import type { Action } from "../scenario/schema.js";

/** What an actor means to do in a round that allows many orders: its aim and, by action, the odds that it approves and refuses. */
interface Plan {
  readonly aim: string;
  readonly answers: ReadonlyMap<string, readonly number[]>;
}

/** Asks for a plan. Gives null if the model's reply is unusable, and nothing if the round is not one to plan. */
export type Planner = (
  actor: Actor,
  teamState: TeamState,
  view: Wargame,
  voice: Voice,
) => Promise<Plan | null | undefined>;

/** A small model reads a few sentences of news better than a page. */
const NEWS_TOKENS = 120;

/** No answer counts for more than these odds either way, so that a sure model still leaves room for the objectives. */
const SUREST = Math.log(20);

function writeQuestion(goal: string, news: string, plan: string): string {
  return `Goal: ${goal}\n${news === "" ? "" : `News: ${news}\n`}Plan: ${asSentence(plan)}\nIs the plan good or bad for the goal?`;
}

const CONTEXT: readonly Message[] = [
  { role: "system", content: "Judge one plan against one goal. Answer good or bad." },
  { role: "user", content: writeQuestion("Keep the bakery's costs low.", "Flour is dearer.", "Hire a second manager") },
  { role: "assistant", content: "bad" },
  { role: "user", content: writeQuestion("Get pupils to school safely.", "The road is icy.", "Grit the road") },
  { role: "assistant", content: "good" },
  { role: "user", content: writeQuestion("Win the league, whatever it costs.", "", "Buy the best striker") },
  { role: "assistant", content: "good" },
  { role: "user", content: writeQuestion("Protect the river's fish.", "", "Dam the river") },
  { role: "assistant", content: "bad" },
];

/** Each action is asked about alone, so no list has an order that could bias the answer. */
function buildQuestion(goal: string, news: string, { text }: Action): Question {
  return { context: CONTEXT, text: writeQuestion(goal, news, inSentence(text)), choices: ["good", "bad"] };
}

function computeLogOdds([good = 0, bad = 0]: readonly number[]): number {
  return Math.log((good + 1e-4) / (bad + 1e-4));
}

/**
 * Token probabilities favour one word whatever is asked, so only the differences between actions count. Stated
 * probabilities, and the answer about a lone action, are taken as they are.
 */
function listLeans(answers: readonly Answer[], { weighing }: Profile): number[] {
  const given = answers.flatMap((answer) => (answer ? [computeLogOdds(answer)] : []));
  const centre = weighing === "tokens" && given.length > 1 ? given.reduce((a, b) => a + b) / given.length : 0;
  return answers.map((answer) => {
    const lean = answer ? Math.max(-SUREST, Math.min(SUREST, computeLogOdds(answer) - centre)) : 0;
    return Math.round(lean * 1000) / 1000 + 0;
  });
}

/** Odds of two to one make a verdict. Finer differences between judgements are noise, and must not hold an order. */
function computeVerdict(lean: number): number {
  return Math.abs(lean) < Math.LN2 ? 0 : Math.sign(lean);
}

/** Whoever approves an order approves what it requires. An order with no answer is not given. */
function computeApproval({ answers }: Plan, actions: readonly Action[], id: string): number {
  const resting = new Set([id]);
  for (const each of resting) for (const action of actions) if (action.requires.includes(each)) resting.add(action.id);
  const odds = [...resting].map((each) => computeLogOdds(answers.get(each) ?? [0, 1]));
  return Math.min(Math.max(-SUREST, ...odds), SUREST);
}

/** A plan's objectives are judged only for the filter, or for a team's talk. */
export async function assessPlan(
  plan: Plan | null,
  actor: Actor,
  teamState: TeamState,
  teamRound: TeamRound,
  voice: Voice,
): Promise<Assessed> {
  const { menu, floor } = teamRound;
  const { name } = actor;
  const base = { type: "assessed", audience: [name], team: menu.team, actor: name, leans: {}, judged: {} } as const;
  if (!plan) return { ...base, mute: true };
  const isJudged = floor.length > 0 || menu.actions.some(({ severity }) => severity > 0);
  const { judged } = isJudged ? await assess(actor, teamState, teamRound, "", voice, false) : base;
  const leans = menu.actions.map(({ id }) => [id, sumRounded([computeApproval(plan, menu.actions, id)])]);
  return { ...base, judged, leans: Object.fromEntries(leans), aim: plan.aim };
}

/** Asks the model how each action serves each objective without a measure and, with `asksLeans`, the actor's own aim. */
export async function assess(
  actor: Actor,
  { papers }: TeamState,
  { menu, news }: TeamRound,
  roundText: string,
  voice: Voice,
  asksLeans: boolean,
): Promise<Assessed> {
  const { profile } = voice;
  const told = shortenText([roundText, ...news].join(" ").trim(), `${actor.stance} ${news.join(" ")}`, NEWS_TOKENS);
  const about = (goal: string, text: string): Question[] =>
    menu.actions.map((action) => buildQuestion(goal, text, action));
  const groups = [
    asksLeans ? about([actor.stance, ...listOutlook(actor)].join(" "), told) : [],
    ...papers.objectives.map(({ text, measure }) => (measure ? [] : about(text, ""))),
  ];
  const answers = await voice.weigh("assess", groups.flat());
  const unread = [...answers];
  const [leans = [], ...objectives] = groups.map((group) => listLeans(unread.splice(0, group.length), profile));
  const answered = answers.some((answer) => answer !== null);
  const judges = answered && objectives.some((each) => each.length > 0);
  const weights = papers.objectives.map(({ weight }) => weight);
  const forTeam = (at: number): number =>
    sumRounded(objectives.map((each, index) => (each[at] ?? 0) * (weights[index] ?? 0))) / (sumRounded(weights) || 1);
  const byAction = <T>(value: (at: number) => T): Record<string, T> =>
    Object.fromEntries(menu.actions.map(({ id }, at) => [id, value(at)]));
  return {
    type: "assessed",
    audience: [actor.name],
    team: papers.name,
    actor: actor.name,
    leans: asksLeans ? byAction((at) => sumRounded([leans[at] ?? 0, forTeam(at)])) : {},
    judged: judges ? byAction((at) => objectives.map((each) => computeVerdict(each[at] ?? 0))) : {},
    ...(asksLeans && answers.length > 0 && !answered ? { mute: true } : {}),
  };
}
