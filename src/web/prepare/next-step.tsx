import { MessageCircleQuestion, PencilLine, Scale } from "lucide-react";
import { type ReactNode, useMemo } from "react";
import { useLocation } from "wouter";
import type { Run } from "../../app/result.js";
import type { CheckedPreparation, PreparationDetail } from "../../app/service/preparations.js";
import type { FollowUpRequest } from "../../app/service/requests.js";
import type { Terms } from "../../core/advice.js";
import type { Brief } from "../../lab/prepare/brief.js";
import { useCheck, usePost } from "../api/queries.js";
import { changeQuery, getAddress, useQueryString } from "../parts/address.js";
import { Cost } from "../parts/cost.js";
import { Form, ModelField, SelectField, TextField } from "../parts/fields.js";
import { useKept } from "../parts/kept.js";
import { Sheet } from "../parts/sheet.js";

const STEPS = {
  ask: { title: "Ask a question", Icon: MessageCircleQuestion },
  propose: { title: "Test a proposal", Icon: Scale },
  correct: { title: "Correct a guess", Icon: PencilLine },
};

const LONGEST = 2000;

/** The cost of a step does not depend on its words. */
const SAMPLES = { ask: { ask: "Why?" }, correct: { correct: "Not so." }, again: { confirm: true } };

interface StepProps {
  readonly preparation: PreparationDetail;
}

export function StepButton({ step }: { step: keyof typeof STEPS }): ReactNode {
  const { title, Icon } = STEPS[step];
  return (
    <button type="button" className="button" onClick={() => changeQuery({ step })}>
      <Icon /> {title}
    </button>
  );
}

/** The step that the address names, so that a reload opens it again. */
export function StepSheet({ preparation }: StepProps): ReactNode {
  const { step } = useQueryString();
  const { brief } = preparation;
  const open = (name: keyof typeof STEPS, form: ReactNode): ReactNode => (
    <Sheet key={name} title={STEPS[name].title} onClose={() => changeQuery({ step: null }, { replace: true })}>
      {form}
    </Sheet>
  );
  if (step === "correct")
    return open(step, <CorrectForm preparation={preparation} label="What is wrong, and what is true?" />);
  if (step === "ask" && brief) return open(step, <AskForm preparation={preparation} />);
  if (step === "propose" && brief) return open(step, <ProposeForm {...{ preparation, brief }} />);
  return null;
}

interface StepFormProps extends StepProps {
  readonly action: string;
  /** What to send, or undefined until enough has been typed. */
  readonly request: FollowUpRequest | undefined;
  /** A request of the same cost, which stays the same while the user types. */
  readonly sample: FollowUpRequest;
  readonly children?: ReactNode;
  onStart?(): void;
}

/** Shows what a step costs, on the model that is chosen, and opens the new preparation that it starts. */
function StepForm({ preparation, action, request, sample, children, onStart }: StepFormProps): ReactNode {
  const [, navigate] = useLocation();
  const path = `/preparations/${preparation.id}/follow-ups`;
  const [model = preparation.model, setModel] = useKept<string>(`model.${preparation.id}`);
  const check = useCheck<CheckedPreparation>(
    useMemo(() => ({ ...sample, model }), [sample, model]),
    `${path}/check`,
  );
  const start = usePost<FollowUpRequest, Run>(path, (next) => {
    onStart?.();
    changeQuery({ step: null }, { replace: true });
    navigate(getAddress(next));
  });
  return (
    <Form
      posting={{ isPending: start.isPending, error: check.error ?? start.error }}
      action={action}
      blocked={!request}
      beside={<Cost estimate={check.data?.estimate} />}
      onSubmit={() => start.mutate({ ...request, model })}
    >
      {children}
      <ModelField needsModel={preparation.isDrafted} value={model} onChange={setModel} />
    </Form>
  );
}

function AskForm({ preparation }: StepProps): ReactNode {
  const [typed = "", setTyped] = useKept<string>(`ask.${preparation.id}`);
  return (
    <StepForm
      preparation={preparation}
      action="Ask"
      sample={SAMPLES.ask}
      request={typed.trim() ? { ask: typed } : undefined}
      onStart={() => setTyped(undefined)}
    >
      <TextField
        rows={3}
        maxLength={LONGEST}
        label="Your question"
        placeholder="What if she brings her agent?"
        hint="It is answered from the same documents and rehearsals, at the head of a new brief. This one is kept."
        value={typed}
        onChange={setTyped}
      />
    </StepForm>
  );
}

function ProposeForm({ preparation, brief: { findings, settle } }: StepProps & { brief: Brief }): ReactNode {
  const [terms = (settle ?? findings.split).terms, setTerms] = useKept<Terms>(`propose.${preparation.id}`);
  const propose = Object.entries(terms)
    .map((pair) => pair.join("="))
    .join("; ");
  const request = useMemo(() => ({ propose }), [propose]);
  return (
    <StepForm {...{ preparation, request }} action="Test it" sample={request} onStart={() => setTerms(undefined)}>
      {findings.topics.map(({ id: topic, question, options }) => (
        <SelectField
          key={topic}
          label={question}
          choices={Object.entries(options)}
          value={terms[topic] ?? ""}
          onChange={(option) => setTerms({ ...terms, [topic]: option })}
        />
      ))}
      <p className="hint">
        Your terms are weighed against the guesses, and rehearsed once, for a new brief. This one is kept.
      </p>
    </StepForm>
  );
}

export function CorrectForm({ preparation, label }: StepProps & { label: string }): ReactNode {
  const [typed = "", setTyped] = useKept<string>(`correct.${preparation.id}`);
  return (
    <StepForm
      preparation={preparation}
      action="Draft the cast again"
      sample={SAMPLES.correct}
      request={typed.trim() ? { correct: typed, confirm: true } : undefined}
      onStart={() => setTyped(undefined)}
    >
      <TextField
        rows={3}
        maxLength={LONGEST}
        label={label}
        hint="This overrides all else. You see the new cast and its budget before it is rehearsed."
        value={typed}
        onChange={setTyped}
      />
    </StepForm>
  );
}

export function RestartForm({ preparation }: StepProps): ReactNode {
  return (
    <StepForm preparation={preparation} action="Start again" sample={SAMPLES.again} request={SAMPLES.again}>
      <p>Your paragraph, documents and answers go into a new preparation. This one is kept.</p>
    </StepForm>
  );
}
