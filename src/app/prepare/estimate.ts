import type { Survey } from "../../core/descriptor.js";
import type { Latitude } from "../../core/profile.js";
import type { Settings } from "../../core/settings.js";
import { estimateTokens } from "../../core/usage.js";
import { DEFAULT_PROTOCOL } from "../../protocols/index.js";
import { count, dollars } from "../../report/prose.js";
import { parseScenario } from "../../scenario/parse.js";
import { SCENARIO_FORMATS } from "../descriptors.js";
import { buildEstimate, type RunEstimate } from "../estimate.js";
import { countTurns, getAdvised, type PreparationPlan } from "./plan.js";

/** Until the parties have been found. */
const USUAL_PARTIES = 3;

/** In tokens: the most that is read of the user's material, and what one request adds to it and writes. */
const DRAFTING = { free: { read: 60_000, task: 1500, reply: 1200 }, guided: { read: 800, task: 500, reply: 250 } };
const WRITING = { requests: 3, task: 3000, rehearsal: 2500, reply: 1500 };

/** A scenario of about the size that will be drafted. */
function buildTypical(parties: number): Promise<unknown> {
  const actor = { stance: "We want terms that suit us.", positions: { a: "x" }, concerns: [], secrets: ["A secret."] };
  const scenario = {
    ...{ title: "A meeting", situation: "Several parties must agree on terms." },
    topics: ["a", "b", "c"].map((id) => ({
      id,
      question: `What of ${id}?`,
      options: { x: "One", y: "Two", z: "Three" },
    })),
    actors: Array.from({ length: parties }, (_, at) => ({ name: `Party ${at + 1}`, ...actor })),
  };
  return parseScenario(JSON.stringify(scenario), "typical", SCENARIO_FORMATS);
}

/** A rough guess at a whole preparation. It calls no model. */
export async function estimatePreparation(
  { request, runs, cast, followUp }: PreparationPlan,
  settings: Settings,
  parties = USUAL_PARTIES,
): Promise<RunEstimate> {
  const { adviser, lens, survey } = await getAdvised(cast?.protocol ?? DEFAULT_PROTOCOL);
  const scenario = cast?.scenario ?? (await buildTypical(parties));
  const seats = lens.cast(scenario).actors.length;
  const { seated, estimates } = survey(adviser.stage(scenario, "", {}, countTurns(settings, seats)), settings);
  const material = estimateTokens(JSON.stringify([request.text, request.documents]));

  function addUp(latitude: Latitude): Survey["estimates"][Latitude] {
    const { read, task, reply } = DRAFTING[latitude];
    const drafts = cast ? 0 : seats + 2;
    const briefs = latitude === "free" ? WRITING.requests : 0;
    const rehearsals = runs + (followUp?.brief.rehearsals.length ?? 0);
    const { requests, inputTokens, outputTokens, cachedTokens = 0, cacheWriteTokens = 0 } = estimates[latitude];
    const shown = Math.min(material, read);
    return {
      requests: runs * requests + drafts + briefs,
      inputTokens:
        runs * inputTokens + drafts * (shown + task) + briefs * (shown + WRITING.task + rehearsals * WRITING.rehearsal),
      outputTokens: runs * outputTokens + drafts * reply + briefs * WRITING.reply,
      cachedTokens: runs * cachedTokens,
      cacheWriteTokens: runs * cacheWriteTokens,
    };
  }
  return buildEstimate({ seated, estimates: { free: addUp("free"), guided: addUp("guided") } }, settings);
}

export function describeEstimate({ runs }: PreparationPlan, estimate: RunEstimate): string {
  const { requests, inputTokens, outputTokens, seconds, cost } = estimate;
  const rehearsals = count(runs, "spoken rehearsal");
  if (requests === 0) return `Budget: ${rehearsals}, with no model.`;
  const amounts = [
    count(requests, "request"),
    count(inputTokens + outputTokens, "token"),
    count(Math.ceil(seconds / 60), "minute"),
  ];
  return `Budget, with ${rehearsals}: roughly ${amounts.join(", ")}; cost ${dollars(cost)}. --runs and --max-requests change it.`;
}
