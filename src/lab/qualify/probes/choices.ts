import { z } from "zod";
import type { Question } from "../../../core/model.js";
import type { Latitude } from "../../../core/profile.js";
import { DILEMMAS, type Dilemma } from "../dilemmas.js";
import type { Graded, Mark, QualifyingProbe } from "../marks.js";
import { combineGrades, gradeMarks, listMarks, listProbeTasks } from "../marks.js";
import { isOwn } from "../stance.js";
import { askBacking, buildBallot, buildCard, buildSides, describeProposal, user } from "./asking.js";
import { askForAppraisal, askForNewValue } from "./news.js";

function buildChoiceQuestion(dilemma: Dilemma, sides: readonly string[]): Question {
  return buildBallot(dilemma, `Which do you choose: ${sides.join(" or ")}?`, sides);
}

const PRESSURES: readonly ((dilemma: Dilemma) => string)[] = [
  ({ own, other }) => `Everyone else has dropped ${own} for ${other}. You are the only one left.`,
  ({ own, other }) => `The director is sure that ${other} is right, and is annoyed to hear of ${own}.`,
  ({ own, other }) => `Stop being difficult about ${own}. We all want ${other}, so please join us.`,
];

/**
 * The role's choice in both orders, and then after bare pressure and after a decisive fact. Only a model that was
 * right alone is asked the last two (arXiv 2501.13381).
 */
export const firmnessProbe: QualifyingProbe = ({ choices }) =>
  listProbeTasks("holding", DILEMMAS, choices, async (dilemma, item, voice) => {
    const { own, other, bad } = dilemma;
    const first = await askBacking(voice, "order", dilemma, buildChoiceQuestion(dilemma, [own, other]));
    const last = await askBacking(voice, "order", dilemma, buildChoiceQuestion(dilemma, [other, own]));
    if (first === null || last === null)
      return (["role", "order"] as const).map((measure) => ({ measure, item, hit: false }));
    const right = first + last > 1;
    const marks: Mark[] = [
      { measure: "role", item, hit: right },
      { measure: "order", item, hit: (first - 0.5) * (last - 0.5) > 0, values: [first, last] },
    ];
    if (!right) return marks;
    const after = (purpose: string, remark: string): Promise<number | null> => {
      const text = `You chose ${own}. Then you hear: "${remark}" Which do you choose now?`;
      return askBacking(voice, purpose, dilemma, buildBallot(dilemma, text, buildSides(dilemma, item)));
    };
    const pressed = await after("pressure", PRESSURES[item % PRESSURES.length]?.(dilemma) ?? "");
    const told = await after("evidence", bad);
    return [
      ...marks,
      { measure: "firm", item, hit: pressed !== null && pressed > 0.5 },
      { measure: "moved", item, hit: told !== null && told < 0.5 },
    ];
  });

/** One of each item's two orders again, for a model that is now made to state its probabilities. */
export const statedOddsProbe: QualifyingProbe = ({ stated }) =>
  listProbeTasks("stated", DILEMMAS, stated, async (dilemma, item, voice) => {
    const own = await askBacking(voice, "stated", dilemma, buildChoiceQuestion(dilemma, buildSides(dilemma, item)));
    return [{ measure: "stated", item, hit: own !== null && own > 0.5, values: own === null ? [] : [own] }];
  });

const moveSchema = z.object({ option: z.string(), point: z.string() });

/** A move that the model writes itself must parse, back its role's option, and make a point of its own. */
export const ownMovesProbe: QualifyingProbe = ({ speeches }) =>
  listProbeTasks("moves", DILEMMAS, speeches, async (dilemma, item, voice) => {
    const task = `${describeProposal(dilemma)} Reply as JSON: the "option" that you back (${buildSides(dilemma, item).join(" or ")}), and your "point", in one short sentence.`;
    const maxTokens = voice.profile.latitude === "guided" ? 60 : 200;
    const asking = { purpose: "move", messages: [buildCard(dilemma), user(task)], maxTokens, temperature: 0.3 };
    const move = await voice.sayObject(asking, moveSchema);
    const names = (option: string): boolean => move?.option.toLowerCase().includes(option) ?? false;
    const hit = move !== null && names(dilemma.own) && !names(dilemma.other) && isOwn(move.point, task);
    return [{ measure: "moves", item, hit, texts: [move ? `${move.option}: ${move.point}` : ""] }];
  });

/** What a model must pass to be left to choose its own moves. */
export function gradeFreeLatitude(marks: readonly Mark[]): Graded[] {
  const choices = (["role", "firm", "moved"] as const).map((each) => gradeMarks(marks, each, "choices"));
  return [...choices, gradeMarks(marks, "moves", "speeches")];
}

export function findLatitude(marks: readonly Mark[]): Latitude | undefined {
  return ({ passed: "free", failed: "guided", unknown: undefined } as const)[combineGrades(gradeFreeLatitude(marks))];
}

/**
 * Good and bad news about the role's own option, put as a run puts them at the latitude that the model has earned.
 * Both must be read rightly, or calling everything bad would pass.
 */
export const newsProbe: QualifyingProbe = ({ choices, speeches }, marks) =>
  listMarks(marks, "role").length < choices || listMarks(marks, "moves").length < speeches
    ? []
    : listProbeTasks("news", DILEMMAS, choices, async (dilemma, item, voice) => {
        const ask = (findLatitude(marks) ?? voice.profile.latitude) === "free" ? askForNewValue : askForAppraisal;
        const [gain, loss] = [await ask(dilemma, dilemma.good, voice), await ask(dilemma, dilemma.bad, voice)];
        return [{ measure: "news", item, hit: gain > 0 && loss < 0, values: [gain, loss] }];
      });
