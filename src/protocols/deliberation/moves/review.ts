import { z } from "zod";
import { shuffled } from "../../../core/random.js";
import { findQuotation, listPlacedPassages, type PlacedPassage } from "../../../mind/passages.js";
import { keepLegible } from "../policies/checks.js";
import type { WritingTurn } from "../policies/policy.js";
import { boundList, type Portion, planReading } from "../policies/portions.js";
import { askForLanguage, describeRole, user } from "../policies/prompt.js";
import { type DeliberationEvent, type DocumentFinding, noteIf } from "../rules/events.js";
import { isRepeat, OBJECTIONS_A_ROLE } from "../rules/rulings.js";
import { rankByGravity } from "./sort.js";

const objectionSchema = z.object({ quotation: z.string(), objection: z.string(), fix: z.string() });

/** What came of reading one portion. `failed`: the reply was unusable, which is not the same as having no objection. */
interface Reading {
  readonly findings: DocumentFinding[];
  readonly refused: string[];
  readonly failed: boolean;
}

/** With fewer passages than roles, some are read twice, so that every role has one. */
function selectShare({ actor, view }: WritingTurn): PlacedPassage[] {
  const all = listPlacedPassages(view.documents);
  if (!view.briefs.get(actor)?.shares) return all;
  const edge = (role: number): number => Math.floor((all.length * role) / view.roles.length);
  const role = view.roles.indexOf(actor);
  return all.slice(edge(role), Math.max(edge(role) + 1, edge(role + 1)));
}

/** One role reads every passage of its share, as much at once as its window holds, and ranks what it found. */
export async function review(turn: WritingTurn): Promise<DeliberationEvent[]> {
  const { actor, voice } = turn;
  const { latitude } = voice.profile;
  const { room, portions } = planReading(turn, selectShare(turn));
  const readings: Reading[] = [];
  for (const portion of portions) readings.push(await readPortion(turn, portion, room.reply));

  const found = readings
    .flatMap(({ findings }) => findings)
    .filter((finding, index, all) => !all.slice(0, index).some((other) => isRepeat(finding, other, latitude)));
  // Ties are broken at random, so that the last page has the same chance as the first.
  const { ranked: findings, unread } =
    portions.length > 1 ? await rankByGravity(turn, shuffled(turn.random, found)) : { ranked: found, unread: false };
  const refused = readings.flatMap((reading) => reading.refused);
  const failed = readings.filter((reading) => reading.failed).length;
  return [
    { type: "reviewed", audience: [actor], actor, latitude, findings, refused },
    ...noteIf(failed > 0, `${actor} gave no usable reply to ${failed} of the ${portions.length} parts that it read.`),
    ...noteIf(
      unread && findings.length > OBJECTIONS_A_ROLE,
      `${actor} could not rank all of its objections, so a grave one may be only in the run's log.`,
    ),
  ];
}

/** An objection whose quotation is not there gets one chance to be put right. */
async function readPortion(turn: WritingTurn, { passages, opening }: Portion, maxTokens: number): Promise<Reading> {
  const { most, words } = turn.policy;
  const schema = z.object({ objections: boundList(turn, z.array(objectionSchema), most.objections) });
  const task = [
    `${describeRole(turn)} Find what is wrong with the text above, as your role sees it.`,
    `Raise up to ${most.objections} objections, the gravest first, or none if nothing in it matters. Reply as JSON, with "objections", each with "quotation" (one sentence, copied exactly), "objection" (at most ${words.objection} words, without naming your role) and "fix" (one short sentence). ${askForLanguage(turn)}`,
  ];

  async function ask(warning = ""): Promise<Reading> {
    const messages = [opening, user(...task, warning)];
    const reply = await turn.voice.sayObject({ purpose: "objections", messages, maxTokens, temperature: 0.5 }, schema);
    const objections = reply?.objections.filter(({ objection }) => keepLegible(objection)) ?? [];
    const reading: Reading = { findings: [], refused: [], failed: objections.length !== reply?.objections.length };
    for (const { quotation: quoted, objection, fix } of objections) {
      const quotation = findQuotation(quoted, passages);
      if (quotation) reading.findings.push({ quotation, text: objection.trim(), fix: fix.trim() });
      else reading.refused.push(quoted);
    }
    return reading;
  }

  const first = await ask();
  if (first.refused.length === 0) return first;
  const second = await ask(`These words are not in the text, so do not quote them: ${JSON.stringify(first.refused)}`);
  // The second reply sets the order and adds the corrected objections. Valid ones from the first reply are kept.
  const ordered = second.findings.flatMap((finding) => {
    const standing = first.findings.filter(({ quotation }) => quotation.text === finding.quotation.text);
    return standing.length > 0 ? standing : [finding];
  });
  return {
    findings: [...new Set([...ordered, ...first.findings])],
    refused: [...new Set([...first.refused, ...second.refused])],
    failed: first.failed,
  };
}
