import type { Rehearsal, RehearsedTurn } from "../../../core/advice.js";
import { listTerms, type Package } from "../moves/move.js";
import { describeDirection, describeRider, describeVote, getOptionText } from "../report/findings/naming.js";
import type { ConferenceLog, ConferenceLogEvent } from "../report/record/log.js";
import { type Proceedings, readProceedings } from "../report/record/proceedings.js";
import { traceRiders } from "../report/record/riders.js";
import { worthTo } from "../rules/briefs.js";
import { listMoves, type Spoke } from "../rules/events.js";
import type { ConferenceScenario } from "../schema.js";

export function stageOpening(
  scenario: ConferenceScenario,
  user: string,
  proposal: Package,
  turns: number,
): ConferenceScenario {
  const situation = `${scenario.situation} The opening proposal is from ${user}.`;
  return { ...scenario, situation, proposal, turns, agenda: "together", recommendations: 0 };
}

function classifySpeech(speech: Spoke): RehearsedTurn["kind"] {
  const moves = listMoves(speech);
  const resists = moves.some(
    (move) =>
      ["challenge", "decline", "threaten", "leave", "argue"].includes(move.kind) ||
      (move.kind === "offer" && move.changes.length > 0),
  );
  if (resists) return "objection";
  return moves.some(({ kind }) => ["accept", "endorse", "concede"].includes(kind)) ? "assent" : "other";
}

function readTurn({ setting, speeches }: Proceedings, event: ConferenceLogEvent): RehearsedTurn | undefined {
  const speech = speeches.find(({ seq }) => seq === event.seq);
  if (speech) {
    const riders = listMoves(speech).flatMap((move) => (move.kind === "rider" ? describeRider(move) : []));
    const action = [describeDirection(setting, speech), ...riders].join(": ");
    return { speaker: speech.actor, text: speech.text, action, kind: classifySpeech(speech) };
  }
  switch (event.type) {
    case "polled":
    case "voted": {
      if (event.unanswered) return undefined;
      const kind = event.accepts ? "assent" : "objection";
      return { speaker: event.actor, text: event.text ?? "", action: describeVote(event), kind };
    }
    case "chaired":
    case "whispered":
    case "caucused": {
      const action = event.type === "chaired" ? "chairs" : "in private";
      return event.text ? { speaker: event.actor, text: event.text, action, kind: "other" } : undefined;
    }
    case "reflected":
      return event.text ? { speaker: event.actor, text: event.text, action: "afterwards", kind: "debrief" } : undefined;
    default:
      return undefined;
  }
}

export function readRehearsal(log: ConferenceLog, user: string): Pick<Rehearsal, "turns" | "put"> {
  const proceedings = readProceedings(log);
  const { setting, scenario } = proceedings;
  const turns = log.flatMap((event) => readTurn(proceedings, event) ?? []);
  const count = log.findLast((event) => event.type === "counted");
  if (!count) return { turns, put: null };
  const voters = setting.seats.filter(({ votes }) => votes !== 0).map(({ name }) => name);
  const card = scenario.actors.find(({ name }) => name === user);
  const isListed = scenario.topics.every(({ id, options }) => Object.hasOwn(options, count.package[id] ?? ""));
  const put = {
    terms: count.package,
    words: listTerms(count.package).map((term) => getOptionText(setting, term)),
    riders: traceRiders(log, []).flatMap((rider) => (count.riders?.includes(rider.id) ? describeRider(rider) : [])),
    worth: card && isListed ? worthTo(card, scenario.topics, count.package) : null,
    passed: count.passed,
    refused: voters.filter((name) => !count.accepted.includes(name)),
  };
  return { turns, put };
}
