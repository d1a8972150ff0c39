import type { Answer, Message, Question } from "../../../core/model.js";
import type { Profile } from "../../../core/profile.js";
import type { Voice } from "../../../core/voice.js";
import type { Actor } from "../../../mind/actor.js";
import { asSentence, inSentence } from "../../../mind/text.js";
import type { Assessed } from "../rules/events.js";
import { areCompatible, type Menu } from "../rules/menu.js";
import type { TeamRound, TeamState, Wargame } from "../rules/state.js";
import { shortenText } from "../rules/words.js";
import { sumRounded } from "../rules/worth.js";
import { listOutlook } from "../scenario/outlook.js";
import { type Action, isRedLine } from "../scenario/schema.js";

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

/**
 * The log-odds that each order is approved. Whoever approves an order approves what it requires, unless it cannot be
 * given: for a red line, for want of one of those, or for a clash with one that is approved more.
 */
function computeApprovals({ answers }: Plan, actor: Actor, menu: Menu): Map<string, number> {
  const odds = new Map([...answers].map(([id, answer]) => [id, computeLogOdds(answer)]));
  let kept = new Set<string>();
  for (const [id, approval] of [...odds].filter(([, each]) => each > 0).sort(([, a], [, b]) => b - a)) {
    const group = new Set([id]);
    for (const each of group)
      for (const needed of menu.actions.find((action) => action.id === each)?.requires ?? []) group.add(needed);
    const all = new Set([...kept, ...group]);
    const orders = [...all].map((action) => ({ action, text: "" }));
    if ([...group].some((each) => !odds.has(each) || isRedLine(actor, each)) || !areCompatible(menu, orders)) continue;
    kept = all;
    for (const each of group) odds.set(each, Math.max(odds.get(each) ?? 0, approval));
  }
  // They level off rather than stop at the limit, so that the surest of several sure answers still comes first.
  return new Map([...odds].map(([id, each]) => [id, SUREST * Math.tanh(each / SUREST)]));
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
  const leans = [...computeApprovals(plan, actor, menu)].map(([id, lean]) => [id, sumRounded([lean])]);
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
