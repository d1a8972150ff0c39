import { type ReactNode, useMemo } from "react";
import { Link, useLocation } from "wouter";
import type { RunEstimate } from "../../app/estimate.js";
import type { Run } from "../../app/result.js";
import type { OfferedModel } from "../../app/service/models.js";
import type { PreparationRequest } from "../../app/service/requests.js";
import { useCheck, usePost } from "../api/queries.js";
import { getAddress } from "../parts/address.js";
import { Cost } from "../parts/cost.js";
import { Check, Form, ModelField, NumberField, TextField } from "../parts/fields.js";
import { type Attachment, Files } from "../parts/files.js";
import { useKept } from "../parts/kept.js";
import { useKeptFiles } from "../parts/kept-files.js";
import { Notice } from "../parts/states.js";

const SAMPLE =
  "On Thursday I meet our landlord, Mrs Dunn, about the bakery's lease. She wants 2,600 a month and ten years. " +
  "I want to stay near 2,000, and could move to Mill Lane if I had to.";

interface Typed {
  readonly situation: string;
  readonly as: string;
  /** The names of the documents that are ticked. */
  readonly shared: readonly string[];
  readonly runs?: number;
  readonly model?: string;
}

const BLANK: Typed = { situation: "", as: "", shared: [] };

export function MeetingForm({ models }: { models: readonly OfferedModel[] }): ReactNode {
  const [first, ...others] = models.filter(({ estimates }) => estimates !== null);
  if (first) return <OpenForm models={[first, ...others]} />;
  return (
    <Notice title="This server has no model, so it cannot write a brief.">
      <p>The examples below still play, from their authored numbers and with template speech.</p>
      <Link className="button" href="/models">
        Add a model
      </Link>
    </Notice>
  );
}

function OpenForm({ models }: { models: readonly [OfferedModel, ...OfferedModel[]] }): ReactNode {
  const [, navigate] = useLocation();
  // The files outlast the tab, so the words that go with them do too.
  const [typed = BLANK, setTyped] = useKept<Typed>("meeting");
  const { files, isUnkept, setFiles } = useKeptFiles("meeting");
  const { situation, as, shared, runs } = typed;
  const model = models.find(({ name }) => name === typed.model) ?? models[0];
  const change = (changes: Partial<Typed>): void => setTyped({ ...typed, ...changes });

  // Without the paragraph, so that typing it does not send the documents again and again.
  const request = useMemo(
    () => ({ situation: SAMPLE, documents: files && [...files], runs, model: model.name }),
    [files, runs, model],
  );
  const check = useCheck<{ runs: number; estimate: RunEstimate }>(request, "/preparations/check");
  const start = usePost<PreparationRequest, Run>("/preparations", (preparation) => {
    setTyped(undefined);
    setFiles([]);
    navigate(getAddress(preparation));
  });

  /** A file that replaces another of its name is private until it is ticked itself. */
  function changeFiles(next: readonly Attachment[]): void {
    const stayed = next.filter((file) => files?.includes(file)).map(({ name }) => name);
    // Reading a file takes a moment, so writing the form again for nothing could undo what was typed meanwhile.
    if (shared.some((name) => !stayed.includes(name)))
      change({ shared: shared.filter((name) => stayed.includes(name)) });
    setFiles(next);
  }

  function submit(): void {
    const ticked = shared.filter((name) => files?.some((file) => file.name === name));
    start.mutate({ ...request, situation, as, shared: ticked, confirm: true });
  }

  return (
    <Form
      className="card meeting"
      posting={{ isPending: start.isPending, error: check.error ?? start.error }}
      action="Prepare me"
      blocked={!files}
      beside={<Cost estimate={check.data?.estimate}>You see the cast before anything is rehearsed.</Cost>}
      onSubmit={submit}
    >
      <TextField
        required
        rows={4}
        className="serif"
        label="The meeting"
        placeholder={SAMPLE}
        hint="Who will be there, what each wants, and what you would do without a deal. In any language."
        value={situation}
        onChange={(situation) => change({ situation })}
      />
      <div className="columns">
        <TextField
          required
          maxLength={80}
          label="Who are you in it?"
          placeholder="A name or a role"
          value={as}
          onChange={(as) => change({ as })}
        />
        <NumberField
          min={0}
          max={100}
          label="Rehearsals"
          placeholder={String(check.data?.runs ?? "")}
          value={runs}
          onChange={(runs) => change({ runs })}
        />
        <ModelField needsModel value={model.name} onChange={(model) => change({ model })} />
      </div>
      <Files
        label="Add your documents"
        files={files ?? []}
        isUnkept={isUnkept}
        onChange={changeFiles}
        renderChoice={({ name }) => (
          <Check
            label="Shared"
            name={`Shared: ${name}`}
            checked={shared.includes(name)}
            onChange={(isShared) =>
              change({ shared: isShared ? [...shared, name] : shared.filter((each) => each !== name) })
            }
          />
        )}
      />
      {!!files?.length && (
        <p className="hint">A document is yours alone. Tick Shared only if everyone at the meeting has it.</p>
      )}
    </Form>
  );
}
