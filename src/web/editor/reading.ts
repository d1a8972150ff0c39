import { folded } from "../../core/names.js";
import type { ProtocolView } from "../parts/protocol-view.js";
import { isKeyed, ShapeError } from "./shape.js";
import { readYaml, writeYaml } from "./yaml-text.js";

export type ScenarioData = Record<string, unknown>;

export type FindView = (protocol: string | undefined) => ProtocolView;

/** A text as the editor understands it. `scenario` is absent if it is not YAML, or if no form could hold it. */
export interface Reading {
  readonly scenario?: ScenarioData;
  readonly view: ProtocolView;
}

export function readText(text: string, findView: FindView): Reading {
  const data = readYaml(text);
  if (!isKeyed(data)) return { view: findView(undefined) };
  const view = findView(typeof data.protocol === "string" ? folded(data.protocol) || undefined : undefined);
  try {
    return { view, scenario: (view.forms?.read(data) as ScenarioData | undefined) ?? data };
  } catch (error) {
    if (error instanceof ShapeError) return { view };
    throw error;
  }
}

/** The text after `edit` has changed its scenario in place. It is the very same text if nothing was changed. */
export function editText(text: string, findView: FindView, edit: (copy: ScenarioData) => unknown): string {
  const { scenario, view } = readText(text, findView);
  if (!scenario) return text;
  const copy = structuredClone(scenario);
  edit(copy);
  view.forms?.creditRewrites?.(scenario, copy);
  return JSON.stringify(copy) === JSON.stringify(scenario) ? text : writeYaml(text, scenario, copy);
}

/** A text that was typed over an earlier one, with the user's rewrites credited as they are in the forms. */
export function creditTyping(earlier: string, text: string, findView: FindView): string {
  const before = readText(earlier, findView);
  const { forms } = readText(text, findView).view;
  if (!before.scenario || before.view.forms !== forms) return text;
  return editText(text, findView, (copy) => forms?.creditRewrites?.(before.scenario as ScenarioData, copy));
}
