import { getModel, NO_MODEL } from "../../../../../core/settings.js";
import type { Sharing } from "../../../../../core/sharing.js";
import { type Call, type RunRecord, usageByActor } from "../../../../../core/store.js";
import type { Usage } from "../../../../../core/usage.js";
import { aside, forTerminal, present, type Section, text } from "../../../../../report/blocks.js";
import { count, figure, formatCost, list } from "../../../../../report/prose.js";
import { describeTrackRecord, listPlayers } from "../../../../../report/track-record.js";
import type { Proceedings } from "../../record/proceedings.js";

const SCOPES: Readonly<Record<Sharing, string>> = {
  shareable:
    "Of what the room did not see, this report gives only how the checks came out and how often a model failed.",
  private:
    "This report shows secret ballots, notes, private reasons, scores, private talks and private news, which the room did not see.",
};

export const MINUTES_METHOD =
  "A model wrote the summary, clauses, exchanges, reservations, gaps and recommendations from the public record, and code checked their names, figures, quotations and speech numbers against it. The result, riders, trades and promises are copied from the log.";

/** Which run this was, on which models, what it consumed, and how those models have done in tests. */
export function describeMethod(
  { settings, baseline, actors, setting }: Proceedings,
  { createdAt, usage }: RunRecord,
): string {
  const seated = setting.chair.absent ? actors : [...actors, setting.chair.name];
  const names = new Set(settings.flatMap((each) => seated.map((actor) => getModel(each, actor))));
  names.delete(NO_MODEL);
  const models = baseline && names.size === 0 ? "as a baseline with no model" : `on ${list([...names], 6)}`;
  const tokens = `${usage.estimated ? "about " : ""}${figure(usage.inputTokens)} tokens in and ${figure(usage.outputTokens)} out`;
  const tested = describeTrackRecord(listPlayers(settings, actors));
  return `The run started on ${createdAt.slice(0, 10)} with seed ${settings[0]?.seed}, ${models}. It used ${count(usage.requests, "request")}, ${tokens}; cost: ${formatCost(usage)}. ${tested}`.trim();
}

function buildUsageRow(name: string, usage: Usage): string[] {
  return [name, ...[usage.requests, usage.inputTokens, usage.outputTokens].map(figure), formatCost(usage)];
}

export function buildMethodSection(proceedings: Proceedings, run: RunRecord, calls: readonly Call[]): Section {
  // An actor's share of the tokens would reveal how much private material it has.
  const usages = usageByActor(proceedings.sharing === "private" ? calls : []);
  const order = [...new Set([...proceedings.actors, ...usages.keys()])];
  const rows = order.flatMap((actor) => {
    const usage = usages.get(actor);
    return usage ? [buildUsageRow(actor, usage)] : [];
  });
  const tokens = count(run.usage.inputTokens + run.usage.outputTokens, "token");
  const cost = run.usage.cost === null ? "at an unknown price" : `and cost ${formatCost(run.usage)}`;
  const heading = run.usage.requests === 0 ? "The run made no request to a model" : `The run used ${tokens} ${cost}`;
  const columns = ["Actor", "Requests", "Tokens in", "Tokens out", "Cost"];
  const blocks = present(
    text(
      `Each actor knew only their own card and what they heard. They chose a move, and their speech put that move into words. Code computed every number here from the run’s log, and copied every quotation from it. ${proceedings.minutes ? `${MINUTES_METHOD} ` : ""}${SCOPES[proceedings.sharing]}`,
    ),
    text(describeMethod(proceedings, run)),
    { kind: "table", columns, rows, total: buildUsageRow("Whole run", run.usage), figures: true },
    forTerminal(aside(`This is run ${run.id}.`)),
  );
  return { id: "method", kicker: "Method and cost", heading, blocks };
}
