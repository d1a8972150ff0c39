import type { Message } from "../../../core/model.js";
import { shuffled } from "../../../core/random.js";
import {
  countTokens,
  formatPassage,
  listPlacedPassages,
  listPortions,
  type PlacedPassage,
} from "../../../mind/passages.js";
import type { DocumentReview, WritingTurn } from "../policies/policy.js";
import { type DeliberationEvent, type DeliberationNoted, type DocumentFinding, noteIf } from "../rules/events.js";
import { isRepeat, OBJECTIONS_A_ROLE } from "../rules/rulings.js";

/** With fewer passages than roles, some are read twice, so that every role has one. */
function selectShare({ actor, view }: WritingTurn): PlacedPassage[] {
  const all = listPlacedPassages(view.documents);
  if (!view.briefs.get(actor)?.shares) return all;
  const edge = (role: number): number => Math.floor((all.length * role) / view.roles.length);
  const role = view.roles.indexOf(actor);
  return all.slice(edge(role), Math.max(edge(role) + 1, edge(role + 1)));
}

/** One role reads every passage of its share, a portion at a time, and ranks what it found. */
export async function review(turn: WritingTurn): Promise<DeliberationEvent[]> {
  const { actor, view, voice } = turn;
  const passages = selectShare(turn);
  const { latitude, window } = voice.profile;
  const { portionTokens, countFewestPortions, readPortion } = turn.policy.review;
  const fewest = countFewestPortions(countTokens(passages));
  const portions = listPortions(passages, Math.min(window / 3, portionTokens), fewest);

  const readings: DocumentReview[] = [];
  for (const [index, portion] of portions.entries()) {
    const title = portions.length > 1 ? `Part ${index + 1} of ${portions.length} of the document` : "The document";
    const text: Message = {
      role: "system",
      content: `The question: ${view.question}\n\n${title}:\n${formatPassage(portion)}`,
    };
    readings.push(await readPortion(turn, text, portion));
  }

  const found = readings
    .flatMap(({ findings }) => findings)
    .filter((finding, index, all) => !all.slice(0, index).some((other) => isRepeat(finding, other, latitude)));
  const { findings, notes } = portions.length > 1 ? await rankFindings(turn, found) : { findings: found, notes: [] };
  const refused = readings.flatMap((reading) => reading.refused);
  const failed = readings.filter((reading) => reading.failed).length;
  return [
    { type: "reviewed", audience: [actor], actor, latitude, findings, refused },
    ...noteIf(failed > 0, `${actor} gave no usable reply to ${failed} of the ${portions.length} parts that it read.`),
    ...notes,
  ];
}

/** Each finding is weighed alone and ties are broken at random, so that the last page has the same chance as the first. */
async function rankFindings(
  turn: WritingTurn,
  findings: DocumentFinding[],
): Promise<{ findings: DocumentFinding[]; notes: DeliberationNoted[] }> {
  if (findings.length < 2) return { findings, notes: [] };
  const mixed = shuffled(turn.random, findings);
  const context: Message[] = [
    { role: "system", content: `You judge objections to a plan. The question: ${turn.view.question}` },
  ];
  const answers = await turn.voice.weigh(
    "gravity",
    mixed.map((finding) => ({
      context,
      text: `${turn.policy.review.describeFinding(finding)}\nIs this problem minor, serious or fatal?`,
      lead: "This problem is",
      choices: ["minor", "serious", "fatal"],
    })),
  );
  const gravest = mixed
    .map((finding, index) => {
      const [, serious = 1, fatal = 0] = answers[index] ?? [];
      return { finding, gravity: serious + 2 * fatal };
    })
    .sort((a, b) => b.gravity - a.gravity)
    .map(({ finding }) => finding);
  const problem = `${turn.actor} could not rank all of its objections, so a grave one may be only in the run's log.`;
  return { findings: gravest, notes: noteIf(answers.includes(null) && findings.length > OBJECTIONS_A_ROLE, problem) };
}
