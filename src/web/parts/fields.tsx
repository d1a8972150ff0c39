import { X } from "lucide-react";
import {
  type ComponentProps,
  type CSSProperties,
  type FormEvent,
  type KeyboardEvent,
  type ReactNode,
  useId,
} from "react";
import { Link } from "wouter";
import { useModels } from "../api/queries.js";
import type { Refusal } from "../api/request.js";
import { describeDestination } from "./providers.js";
import { Failure } from "./states.js";
import { modelName } from "./words.js";

export interface Labelled {
  readonly label: string;
  /** Only screen readers get the label. */
  readonly bare?: boolean;
  readonly hint?: ReactNode;
  readonly error?: string;
}

interface Wiring {
  readonly id: string;
  readonly "aria-describedby"?: string;
  readonly "aria-invalid": boolean;
}

function Field({ label, bare, hint, error, children }: Labelled & { children(wiring: Wiring): ReactNode }): ReactNode {
  const id = useId();
  const note = error || hint;
  return (
    <div className="field">
      <label htmlFor={id} className={bare ? "unseen" : undefined}>
        {label}
      </label>
      {children({ id, "aria-invalid": !!error, "aria-describedby": note ? `${id}-note` : undefined })}
      {note && (
        <p id={`${id}-note`} className={error ? "fault" : "hint"}>
          {note}
        </p>
      )}
    </div>
  );
}

export type TextProps<Value = string> = Labelled &
  Omit<ComponentProps<"input"> & ComponentProps<"textarea">, "onChange" | "value" | "ref"> & {
    readonly value: Value;
    onChange(value: string): void;
  };

/** With `rows`, it has several lines, and Ctrl-Enter sends its form. */
export function TextField({
  label,
  bare,
  hint,
  error,
  onChange,
  rows,
  ...rest
}: TextProps<string | number>): ReactNode {
  const shared = {
    dir: "auto",
    onChange: ({ target }: { target: { value: string } }) => onChange(target.value),
    ...rest,
  };
  const style = { "--rows": rows } as CSSProperties;
  return (
    <Field {...{ label, bare, hint, error }}>
      {(wiring) =>
        rows ? (
          <textarea rows={rows} style={style} onKeyDown={submitAtCtrlEnter} {...wiring} {...shared} />
        ) : (
          <input autoComplete="off" {...wiring} {...shared} />
        )
      }
    </Field>
  );
}

function submitAtCtrlEnter({ key, ctrlKey, metaKey, currentTarget }: KeyboardEvent<HTMLTextAreaElement>): void {
  if (key === "Enter" && (ctrlKey || metaKey)) currentTarget.form?.requestSubmit();
}

export type NumberProps = Omit<TextProps, "value" | "onChange"> & {
  readonly value?: number;
  onChange(value: number | undefined): void;
};

export function NumberField({ value, onChange, ...rest }: NumberProps): ReactNode {
  const read = (text: string): void => onChange(text === "" ? undefined : Number(text));
  return <TextField type="number" value={value ?? ""} onChange={read} {...rest} />;
}

export type FieldChoice = readonly [value: string, words: string];

export type SelectProps = Labelled & {
  readonly value: string;
  readonly choices: readonly FieldChoice[];
  onChange(value: string): void;
};

export function SelectField({ value, choices, onChange, ...labelled }: SelectProps): ReactNode {
  return (
    <Field {...labelled}>
      {(wiring) => (
        <select value={value} onChange={({ target }) => onChange(target.value)} {...wiring}>
          {choices.map(([each, words]) => (
            <option key={each} value={each}>
              {words}
            </option>
          ))}
        </select>
      )}
    </Field>
  );
}

interface ModelProps {
  readonly value?: string;
  /** The work cannot be done without one. */
  readonly needsModel?: boolean;
  onChange(model: string): void;
}

export function ModelField({ value, needsModel, onChange }: ModelProps): ReactNode {
  const models = useModels().data?.filter(({ estimates }) => estimates || !needsModel) ?? [];
  const name = value ?? models[0]?.name ?? "";
  const chosen = models.find((each) => each.name === name);
  const choices = models.map(({ name }): FieldChoice => [name, modelName(name)]);
  // A model that has been removed stays in sight, or the field would show another than is asked for.
  if (value && !chosen) choices.push([value, `${modelName(value)} (not on offer)`]);
  const hint = (
    <>
      {chosen && describeDestination(chosen)} <Link href="/models">Add or test a model</Link>
    </>
  );
  return <SelectField label="Model" value={name} {...{ hint, choices, onChange }} />;
}

interface CheckProps {
  readonly label: string;
  /** What screen readers say, where several have one label. */
  readonly name?: string;
  readonly hint?: string;
  readonly checked: boolean;
  /** The name of the group of radio buttons that it is in, if it is one. */
  readonly radio?: string;
  onChange(checked: boolean): void;
}

export function Check({ label, name, hint, checked, radio, onChange }: CheckProps): ReactNode {
  return (
    <label className="check">
      <input
        type={radio ? "radio" : "checkbox"}
        name={radio}
        aria-label={name}
        checked={checked}
        onChange={({ target }) => onChange(target.checked)}
      />
      <span>
        <bdi>{label}</bdi>
        {hint && <small>{hint}</small>}
      </span>
    </label>
  );
}

interface ChecksProps {
  readonly legend: string;
  readonly choices: readonly (readonly [value: string, words: string, hint?: string])[];
  readonly value: readonly string[];
  onChange(value: string[]): void;
}

export function Checks({ legend, choices, value, onChange }: ChecksProps): ReactNode {
  return (
    <fieldset>
      <legend>{legend}</legend>
      {choices.map(([each, label, hint]) => (
        <Check
          key={each}
          {...{ label, hint }}
          checked={value.includes(each)}
          onChange={(checked) => onChange(checked ? [...value, each] : value.filter((other) => other !== each))}
        />
      ))}
    </fieldset>
  );
}

interface FormProps {
  /** The request that the form sends. */
  readonly posting: { readonly isPending: boolean; readonly error: Refusal | null };
  readonly action: string;
  /** The form cannot be sent yet. */
  readonly blocked?: boolean;
  /** Beside the button. */
  readonly beside?: ReactNode;
  readonly className?: string;
  readonly children?: ReactNode;
  onSubmit(): void;
}

export function Form({ posting, action, blocked, beside, className = "", children, onSubmit }: FormProps): ReactNode {
  function submit(event: FormEvent): void {
    event.preventDefault();
    if (!posting.isPending && !blocked) onSubmit();
  }
  return (
    <form className={`stack ${className}`} onSubmit={submit}>
      {children}
      <Failure error={posting.error} />
      <div className="row actions">
        <button type="submit" className="button primary" aria-disabled={posting.isPending || blocked}>
          {posting.isPending && <span className="spinner" />}
          {action}
        </button>
        {beside}
      </div>
    </form>
  );
}

/** The second half of a double click does nothing, since by then the next item has moved under the pointer. */
export function Remove({ what, onClick }: { what: string; onClick(): void }): ReactNode {
  return (
    <button
      type="button"
      className="button icon"
      aria-label={`Remove ${what}`}
      title="Remove"
      onClick={({ detail }) => detail < 2 && onClick()}
    >
      <X />
    </button>
  );
}
