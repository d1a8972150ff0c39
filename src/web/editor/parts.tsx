import { Plus, Quote, Sparkles, X } from "lucide-react";
import { createContext, type ReactNode, use, useState } from "react";
import type { DraftOrigin } from "../../core/draft.js";
import type { FieldPath, RequestProblem } from "../api/request.js";
import { TextField, type TextProps } from "../parts/fields.js";

export interface Editing<Scenario = Record<string, unknown>> {
  readonly scenario: Scenario;
  readonly problems: readonly RequestProblem[];
  /** The user has tried to run it, so an empty field is a fault even if it was never visited. */
  readonly tried: boolean;
  /** Where each drafted text came from. The text is the key, so its mark goes when the user rewrites it. */
  readonly origins: ReadonlyMap<string, DraftOrigin["source"]>;
  /** `edit` changes a copy in place. With `undo`, the change is announced and can be taken back. */
  change(edit: (copy: Scenario) => unknown, undo?: string): void;
}

export const EditingContext = createContext<Editing | null>(null);

export function useEditing<Scenario = Record<string, unknown>>(): Editing<Scenario> {
  return use(EditingContext) as Editing<Scenario>;
}

/** The faults at a path and under it, in words. */
export function describeFaults(problems: readonly RequestProblem[], ...path: FieldPath): string {
  const under = problems.filter((problem) => path.every((key, at) => String(problem.path[at]) === String(key)));
  return under.map(({ cause, fix }) => `${cause} ${fix}`).join(" ");
}

/** A text of the scenario, with its fault or its origin. */
export function Part({ path, ...props }: TextProps & { readonly path: FieldPath }): ReactNode {
  const { problems, tried, origins } = useEditing();
  const [visited, setVisited] = useState(false);
  const source = origins.get(props.value);
  const fault = describeFaults(problems, ...path);
  const isEmpty = props.value.trim() === "";
  const error = fault && (isEmpty ? (tried || visited ? "This cannot be empty." : "") : fault);
  return (
    <TextField
      {...props}
      error={props.error || error}
      hint={source === undefined ? props.hint : <Mark source={source} value={props.value} />}
      onBlur={(event) => {
        setVisited(true);
        props.onBlur?.(event as never);
      }}
    />
  );
}

export function SituationForm(): ReactNode {
  const { scenario, change } = useEditing<{ title?: string; situation?: string }>();
  const set = (changes: typeof scenario): void => change((copy) => Object.assign(copy, changes));
  return (
    <section className="card stack" aria-label="The situation">
      <Part label="Title" path={["title"]} value={scenario.title ?? ""} onChange={(title) => set({ title })} />
      <Part
        rows={3}
        className="serif"
        label="Situation"
        placeholder="What everyone knows, and what happens without a deal."
        path={["situation"]}
        value={scenario.situation ?? ""}
        onChange={(situation) => set({ situation })}
      />
    </section>
  );
}

function Mark({ source, value }: { source: DraftOrigin["source"]; value: string }): ReactNode {
  if (!source) {
    return (
      <span className="mark inferred">
        <Sparkles /> Inferred
      </span>
    );
  }
  return (
    <span className="mark" title={source.text}>
      <Quote />{" "}
      <span>
        From {source.place}
        {source.text !== value && `: “${source.text}”`}
      </span>
    </span>
  );
}

export function Add({ children, onClick }: { children: string; onClick(): void }): ReactNode {
  return (
    <button type="button" className="button quiet add" onClick={onClick}>
      <Plus /> {children}
    </button>
  );
}

export function Remove({ what, onClick }: { what: string; onClick(): void }): ReactNode {
  return (
    <button type="button" className="button icon" aria-label={`Remove ${what}`} title="Remove" onClick={onClick}>
      <X />
    </button>
  );
}
