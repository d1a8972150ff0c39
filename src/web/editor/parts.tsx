import { Plus, Quote, Sparkles } from "lucide-react";
import { createContext, type ReactNode, use, useState } from "react";
import type { DraftOrigin } from "../../core/draft.js";
import type { FieldPath, RequestProblem } from "../api/request.js";
import { NumberField, type NumberProps, TextField, type TextProps } from "../parts/fields.js";

export interface Editing<Scenario = Record<string, unknown>> {
  readonly scenario: Scenario;
  readonly problems: readonly RequestProblem[];
  /** The user has tried to run it, so an empty field is a fault even if it was never visited. */
  readonly tried: boolean;
  /** Where each drafted text came from. The text is the key, so its mark goes when the user rewrites it. */
  readonly origins: ReadonlyMap<string, DraftOrigin["source"]>;
  /** `edit` changes a copy in place. With `words`, the user is told what it did. */
  change(edit: (copy: Scenario) => unknown, words?: string): void;
}

export const EditingContext = createContext<Editing | null>(null);

export function useEditing<Scenario = Record<string, unknown>>(): Editing<Scenario> {
  return use(EditingContext) as Editing<Scenario>;
}

/** The faults at a path and under it, in words. */
export function describeFaults(problems: readonly RequestProblem[], ...path: FieldPath): string {
  const under = problems.filter((problem) => path.every((key, at) => String(problem.path[at]) === String(key)));
  return [...new Set(under.map(({ cause, fix }) => `${cause} ${fix}`))].join(" ");
}

export function readPath(scenario: unknown, path: readonly PropertyKey[]): unknown {
  return path.reduce((part, key) => Reflect.get(Object(part), key), scenario);
}

/** The value at a path of the scenario, its faults, and the way to change it. */
function usePart<Value>(...path: FieldPath): { value?: Value; error: string; onChange(value?: Value): void } {
  const { scenario, problems, change } = useEditing();
  return {
    value: readPath(scenario, path) as Value | undefined,
    error: describeFaults(problems, ...path),
    onChange: (value) =>
      change((copy) => Reflect.set(Object(readPath(copy, path.slice(0, -1))), path.at(-1) ?? "", value)),
  };
}

/** An `optional` text is left out of the scenario when it is empty. */
type PartProps = Partial<TextProps> & { readonly label: string; readonly path: FieldPath; readonly optional?: boolean };

/** A text of the scenario, with its fault or its origin. */
export function Part({ path, optional, ...props }: PartProps): ReactNode {
  const { tried, origins } = useEditing();
  const { value: stored = "", error: fault, onChange } = usePart<string>(...path);
  const value = props.value ?? stored;
  const [visited, setVisited] = useState(false);
  const source = origins.get(value);
  const isEmpty = value.trim() === "";
  const error = isEmpty && !tried && !visited ? "" : fault;
  return (
    <TextField
      onChange={(text) => onChange(optional ? text || undefined : text)}
      {...props}
      value={value}
      error={props.error || error}
      hint={source === undefined ? props.hint : <Mark source={source} value={value} />}
      onBlur={(event) => {
        setVisited(true);
        props.onBlur?.(event as never);
      }}
    />
  );
}

export function NumberPart({
  path,
  ...props
}: Omit<NumberProps, "onChange"> & { readonly path: FieldPath }): ReactNode {
  return <NumberField {...usePart<number>(...path)} {...props} />;
}

export function SituationForm(): ReactNode {
  return (
    <section className="card stack" aria-label="The situation">
      <Part label="Title" path={["title"]} />
      <Part
        rows={3}
        className="serif"
        label="Situation"
        placeholder="What everyone knows, and what happens without a deal."
        path={["situation"]}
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
