import { type ComponentType, createContext, use } from "react";

/** What a protocol shows in place of the general view. Every part is optional. */
export interface ProtocolView {
  /** The editor's forms. Without them, a scenario is edited as YAML. */
  readonly Forms?: ComponentType;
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
