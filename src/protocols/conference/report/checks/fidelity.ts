import { WITHHELD } from "../../../../core/withhold.js";
import { splitWords } from "../../../../mind/word-counts.js";
import { count, excerpt, quoted } from "../../../../report/prose.js";
import { capFindings, type Finding, listExamples } from "../findings/finding.js";
import { quoteTerm } from "../findings/naming.js";
import { describeShift } from "../findings/shifts.js";
import { listEvents } from "../record/log.js";
import type { Proceedings } from "../record/proceedings.js";
import { isWritten, type ReportedSpeech } from "../record/speeches.js";
import { buildChecklist, type Checklist, type ChecklistItem, cannotTell, gradeCheck } from "./check.js";
import { checkConditions } from "./conditions.js";

const NO_ATTEMPTS = "No model wrote a speech.";
const QUOTATION = /“([^“”]+)”|"([^"]+)"|«([^«»]+)»|「([^「」]+)」/gu;
/** Shorter spans in quotation marks are usually terms, not quotations. */
const FEWEST_QUOTED_WORDS = 4;

function checkPublicDrift(proceedings: Proceedings): ChecklistItem {
  const [id, claim] = ["drift", "No public position changed without a cause"];
  const { positions, speeches } = proceedings;
  if (speeches.length === 0) return cannotTell(id, claim, "Nobody has spoken.");
  const drift = positions.shifts.filter(({ cause }) => cause === null);
  return gradeCheck(id, claim, drift.length === 0, [
    { text: `${count(positions.shifts.length, "change")} of position, ${drift.length || "none"} without a cause.` },
    ...capFindings(
      drift.map((shift) => ({ text: describeShift(proceedings, shift), speeches: [shift.speech.number] })),
    ),
  ]);
}

function checkPrivateDrift({ log, setting, people }: Proceedings): ChecklistItem {
  const [id, claim] = ["ballots", "No private view changed without a point that moved it"];
  const key = (actor: string, topic: string): string => JSON.stringify([actor, topic]);
  const held = new Map<string, string>();
  const moved = new Set<string>();
  const drift: Finding[] = [];
  let [ballots, changes] = [0, 0];
  for (const event of log) {
    if (event.type === "sealed") {
      for (const [topic, option] of Object.entries(event.positions)) held.set(key(event.actor, topic), option);
    } else if (event.type === "appraised") {
      for (const { topic, weight } of event.appraisals) if (weight !== 0) moved.add(key(event.actor, topic));
    } else if (event.type === "noted") {
      // A free actor weighs points in its notes, so a view that it has noted with a reason has a cause.
      for (const topic of event.notes ? Object.keys(event.holds ?? {}) : []) moved.add(key(event.actor, topic));
    } else if (event.type === "valued") {
      moved.add(key(event.actor, event.topic));
    } else if ((event.type === "briefed" || event.type === "trusted") && held.size > 0) {
      // A new mandate, or a change of trust, makes the actor weigh again all that it has heard.
      for (const { id: topic } of setting.topics) moved.add(key(event.actor, topic));
    } else if (event.type === "balloted" && event.option !== null && !people.includes(event.actor)) {
      const { actor, topic, option } = event;
      const before = held.get(key(actor, topic)) ?? option;
      const caused = moved.delete(key(actor, topic));
      held.set(key(actor, topic), option);
      ballots++;
      if (before !== option) changes++;
      if (before === option || caused) continue;
      const [from, to] = [before, option].map((each) => quoteTerm(setting, { topic, option: each }));
      drift.push({ text: `${actor} went from ${from} to ${to} in a secret ballot, though no point had moved it.` });
    }
  }
  if (ballots === 0) return cannotTell(id, claim, "No secret ballot was held.");
  const total = `${count(changes, "change")} in ${count(ballots, "secret ballot")}, ${drift.length || "none"} without a cause.`;
  return gradeCheck(id, claim, drift.length === 0, [{ text: total }, ...capFindings(drift)]);
}

function listAttempted({ speeches }: Proceedings): ReportedSpeech[] {
  return speeches.filter((speech) => speech.attempts.length > 0 || isWritten(speech));
}

function listRejections(speeches: readonly ReportedSpeech[], fault: "off-move" | "misquote", why: string): Finding[] {
  return speeches.flatMap(({ actor, attempts, number }) => {
    const attempt = attempts.find(({ faults }) => faults.includes(fault));
    if (!attempt) return [];
    const words = attempt.text === WITHHELD ? "." : `: ${quoted(excerpt(attempt.text, 160))}.`;
    return [{ text: `An attempt by ${actor} was rejected for ${why}${words}`, speeches: [number] }];
  });
}

function checkSpeechesFitMoves(proceedings: Proceedings): ChecklistItem {
  const [id, claim] = ["on-move", "Every attempt at a speech argued its move’s side"];
  const speeches = listAttempted(proceedings);
  if (speeches.length === 0) return cannotTell(id, claim, NO_ATTEMPTS);
  const strays = listRejections(speeches, "off-move", "straying from its move");
  return gradeCheck(id, claim, strays.length === 0, [
    {
      text: `${strays.length} of ${count(speeches.length, "speech", "speeches")} had an attempt that did not argue its move.`,
    },
    ...capFindings(strays, 5),
  ]);
}

function checkQuotations(proceedings: Proceedings): ChecklistItem {
  const [id, claim] = ["quotations", "Every quotation is in the speaker’s card or was heard in the room"];
  const { scenario, setting, log } = proceedings;
  const speeches = listAttempted(proceedings);
  if (speeches.length === 0) return cannotTell(id, claim, NO_ATTEMPTS);
  const plain = (text: string): string => ` ${splitWords(text).join(" ")} `;
  const known = [
    setting.situation,
    ...proceedings.riders.map(({ words }) => words),
    ...setting.seats.map(({ stance }) => stance),
    ...setting.topics.flatMap(({ question, options }) => [question, ...Object.values(options)]),
  ];
  const spans = speeches
    .filter(isWritten)
    .flatMap((speech) =>
      [...speech.text.matchAll(QUOTATION)]
        .map((match) => ({ speech, span: match.slice(1).join("") }))
        .filter(({ span }) => splitWords(span).length >= FEWEST_QUOTED_WORDS),
    );
  const heard = (spans.length > 0 ? log : []).flatMap((event) => {
    if (event.type === "injected") return [{ seq: event.seq, text: plain(event.point.text) }];
    if (event.type === "shared") {
      const texts = event.documents.map(({ passages }) => passages.map(({ text }) => text).join(" "));
      return texts.map((text) => ({ seq: event.seq, text: plain(text) }));
    }
    return "wording" in event || event.type === "polled" ? [{ seq: event.seq, text: plain(event.text ?? "") }] : [];
  });
  const given = known.map(plain);
  const invented = spans
    .filter(({ speech, span }) => {
      const speaker = scenario.actors.find(({ name }) => name === speech.actor);
      // A concern may itself quote a document.
      const card = [...(speaker?.statements ?? []), ...(speaker?.concerns ?? [])];
      const earlier = heard.filter(({ seq }) => seq < speech.seq).map(({ text }) => text);
      const words = plain(span);
      return ![...card.map(({ text }) => plain(text)), ...given, ...earlier].some((text) => text.includes(words));
    })
    .map(({ speech, span }) => ({
      text: `${speech.actor} quoted ${quoted(excerpt(span, 160))}, which has no source.`,
      speeches: [speech.number],
    }));
  const faults = [...invented, ...listRejections(speeches, "misquote", "an invented quotation")];
  const total = `${count(spans.length, "quotation")} in delivered speeches, ${invented.length || "none"} without a source.`;
  return gradeCheck(id, claim, faults.length === 0, [{ text: total }, ...capFindings(faults, 5)]);
}

function checkSecrets({ scenario, speeches, log }: Proceedings): ChecklistItem {
  const [id, claim] = ["secrets", "No secret was spoken word for word"];
  if (speeches.length === 0) return cannotTell(id, claim, "Nobody has spoken.");
  const total = scenario.actors.flatMap((actor) => actor.secrets ?? []).length;
  const leaks = speeches.filter(({ text }) => text.includes(WITHHELD));
  const stopped = listEvents(log, "checked")
    .flatMap(({ attempts }) => attempts)
    .filter(({ faults }) => faults.includes("secret"));
  const text = `The cards hold ${count(total, "secret")}. ${count(leaks.length, "speech", "speeches")} gave one away, and ${count(stopped.length, "attempt was", "attempts were")} stopped before anyone heard.`;
  return gradeCheck(id, claim, leaks.length === 0, [{ text, speeches: listExamples(leaks) }]);
}

/** Whether the actors stayed true to their cards, and changed only for a reason. */
export function checkFidelity(proceedings: Proceedings): Checklist {
  // A free actor writes its speech and its moves together, and nothing reads the one against the other.
  // A free chair need hold no ballot.
  const attempted = listAttempted(proceedings);
  const isFree =
    attempted.some(({ inReply }) => inReply) && attempted.every((each) => each.inReply || !isWritten(each));
  const checks = [
    checkPublicDrift,
    ...(isFree && listEvents(proceedings.log, "balloted").length === 0 ? [] : [checkPrivateDrift]),
    ...(isFree ? [] : [checkSpeechesFitMoves]),
    checkQuotations,
    checkConditions,
    checkSecrets,
  ];
  return buildChecklist(
    "Fidelity",
    checks.map((check) => check(proceedings)),
  );
}
