import { type ComponentType, createContext, use } from "react";
import type { RequestProblem } from "../api/request.js";

/** The editor's forms for one protocol. */
export interface ProtocolForms<Scenario = object> {
  readonly Forms: ComponentType;
  /** A file's plain data as the forms need it, faults and all. Throws a `ShapeError` if they could not hold it. */
  read(data: unknown): Scenario;
  /** Takes off `after` whatever credits a model with what the user has rewritten. */
  creditRewrites?(before: Scenario, after: Scenario): void;
  /** Words a fault as the forms name things. */
  describeFault?(problem: RequestProblem, scenario: Scenario): RequestProblem;
}

/** What a protocol shows in place of the general view. Every part is optional. */
export interface ProtocolView {
  /** Without them, a scenario is edited as YAML. */
  readonly forms?: ProtocolForms;
  readonly readsDocuments?: boolean;
  /** The controls that the editor offers for a study. */
  readonly controls?: readonly (readonly [name: string, words: string, hint: string])[];
  /** Shows the outcome in place of the report. `name` is what the user calls it, such as "memo". */
  readonly report?: { readonly name: string; readonly Outcome: ComponentType<{ outcome: unknown }> };
}

/** Finds a protocol's own view. The app provides it, so that no general page imports a protocol's folder. */
export const ProtocolViews = createContext<(protocol: string | undefined) => ProtocolView>(() => ({}));

export function useProtocolView(protocol: string | undefined): ProtocolView {
  return use(ProtocolViews)(protocol);
}
