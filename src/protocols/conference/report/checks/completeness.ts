import { groupBy, tally } from "../../../../core/groups.js";
import { wrapName } from "../../../../drawings/seating-layout.js";
import { renderSpeakerLabel } from "../../../../report/markdown.js";
import { count, excerpt, list, quoted } from "../../../../report/prose.js";
import { capFindings, listExamples } from "../findings/finding.js";
import { writeAnswer } from "../findings/outcome.js";
import { buildRecommendations } from "../findings/recommendations.js";
import { listEvents } from "../record/log.js";
import type { Proceedings } from "../record/proceedings.js";
import { writeTranscript } from "../transcript/transcript.js";
import { buildChecklist, type Checklist, type ChecklistItem, cannotTell, gradeCheck } from "./check.js";

function checkTopics({ setting, speeches, log, isOver }: Proceedings): ChecklistItem {
  if (setting.agenda === "together") {
    const text = `The topics were taken together, in ${count(speeches.length, "speech", "speeches")}.`;
    return gradeCheck("topics", "The whole package was debated to an end", isOver && speeches.length > 0, [{ text }]);
  }
  const debates = groupBy(speeches, ({ during }) => during);
  const closed = listEvents(log, "chaired").flatMap(({ move }) => (move.kind === "summarise" ? [move.topic] : []));
  // A chair who plans its own rounds may leave a topic to the talks on the whole package.
  const isPooled = debates.has(null) && listEvents(log, "chaired").some(({ move }) => "plan" in move);
  const evidence = setting.topics.map(({ id, question }) => {
    const made = debates.get(id)?.length ?? 0;
    const ending = closed.includes(id) ? "and a summary" : "and no summary";
    return {
      done: (made > 0 || isPooled) && closed.includes(id),
      text: `${quoted(question)} had ${count(made, "speech", "speeches")} ${ending}.`,
    };
  });
  const missing = evidence.filter(({ done }) => !done);
  const shown = capFindings((missing.length > 0 ? missing : evidence).map(({ text }) => ({ text })));
  return gradeCheck("topics", "Every topic was debated and summed up", missing.length === 0, shown);
}

function checkEveryActorSpoke({ actors, speeches }: Proceedings): ChecklistItem {
  const made = tally(speeches.map(({ actor }) => actor));
  const silent = actors.filter((actor) => !made.has(actor));
  const [fewest, most] = [Math.min(...made.values()), Math.max(...made.values())];
  const range = fewest === most ? count(most, "speech", "speeches") : `from ${fewest} to ${most} speeches`;
  const text = silent.length > 0 ? `${list(silent, 12)} never spoke.` : `Each made ${range}.`;
  return gradeCheck("actors", "Every actor spoke", silent.length === 0, [{ text }]);
}

/** Searches the rendered Markdown, so that a fault in rendering fails the check too. */
function checkLabels(proceedings: Proceedings): ChecklistItem {
  const [id, claim] = ["labels", "Every speech is in the transcript, under the label of a seated speaker"];
  const { speeches, actors } = proceedings;
  if (speeches.length === 0) return cannotTell(id, claim, "Nobody has spoken.");
  const lines = new Map(
    writeTranscript({ ...proceedings, sharing: "shareable" })
      .split("\n")
      .map((line) => [line.match(/ <a id="speech-(\d+)"><\/a>$/)?.[1], line]),
  );
  const missing = speeches.filter(
    ({ actor, number }) => !actors.includes(actor) || !lines.get(String(number))?.startsWith(renderSpeakerLabel(actor)),
  );
  const text = `${speeches.length - missing.length} of ${speeches.length} were found in transcript.md.`;
  return gradeCheck(id, claim, missing.length === 0, [{ text, speeches: listExamples(missing) }]);
}

function checkResolution(proceedings: Proceedings): ChecklistItem {
  const { minutes, scenario, isOver } = proceedings;
  const built = buildRecommendations(proceedings);
  const written = minutes?.recommendations.length;
  const [made, asked] = written ? [written, scenario.recommendations ?? written] : [built.items.length, built.asked];
  return gradeCheck(
    "resolution",
    "The resolution has a result, and as many recommendations as were asked for",
    isOver && made >= asked,
    [
      { text: writeAnswer(proceedings).headline },
      { text: (!written && built.shortfall) || `It lists ${made} of ${asked}.` },
    ],
  );
}

function checkSeating({ actors }: Proceedings): ChecklistItem {
  const cut = actors.filter((actor) => wrapName(actor).cut);
  const evidence = cut.map((actor) => ({ text: `${quoted(excerpt(actor, 60))} is too long for its card.` }));
  const whole = [{ text: `All ${actors.length} names fit their cards.` }];
  return gradeCheck(
    "seating",
    "The seating chart names every actor in full",
    cut.length === 0,
    cut.length > 0 ? capFindings(evidence) : whole,
  );
}

/** Whether anything is missing from the talks or from their deliverables. */
export function checkCompleteness(proceedings: Proceedings): Checklist {
  const checks = [checkTopics, checkEveryActorSpoke, checkLabels, checkResolution, checkSeating];
  return buildChecklist(
    "Completeness",
    checks.map((check) => check(proceedings)),
  );
}
