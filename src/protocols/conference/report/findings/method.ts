import { getModel, NO_MODEL } from "../../../../core/settings.js";
import type { RunRecord } from "../../../../core/store.js";
import { costWords, count, figure, list } from "../../../../report/prose.js";
import type { Proceedings } from "../record/proceedings.js";

/** Which run this was, on which models, and what it consumed. */
export function describeMethod(
  { settings, baseline, actors, setting }: Proceedings,
  { id, createdAt, usage }: RunRecord,
): string {
  const seated = setting.chair.absent ? actors : [...actors, setting.chair.name];
  const names = new Set(settings.flatMap((each) => seated.map((actor) => getModel(each, actor))));
  names.delete(NO_MODEL);
  const models = baseline && names.size === 0 ? "as a baseline with no model" : `on ${list([...names], 6)}`;
  const tokens = `${usage.estimated ? "about " : ""}${figure(usage.inputTokens)} tokens in and ${figure(usage.outputTokens)} out`;
  return `Run ${id}, started on ${createdAt.slice(0, 10)} with seed ${settings[0]?.seed}, ${models}. It used ${count(usage.requests, "request")}, ${tokens}; cost: ${costWords(usage)}.`;
}
