import { useMutation } from "@tanstack/react-query";
import { Armchair, MessageCircleQuestion, PencilLine, Scale } from "lucide-react";
import type { ReactNode } from "react";
import { useLocation } from "wouter";
import { navigate as leave } from "wouter/use-browser-location";
import type { Run } from "../../app/result.js";
import type { PreparationDetail } from "../../app/service/preparations.js";
import type { FollowUpRequest } from "../../app/service/requests.js";
import type { Terms } from "../../core/advice.js";
import type { Brief } from "../../lab/prepare/brief.js";
import { findLatestError, usePost } from "../api/queries.js";
import { ask, send } from "../api/request.js";
import { changeQuery, getAddress, useQueryString } from "../parts/address.js";
import { Form, SelectField, TextField } from "../parts/fields.js";
import { useKept } from "../parts/kept.js";
import { Sheet } from "../parts/sheet.js";
import { Failure } from "../parts/states.js";

const STEPS = {
  ask: { title: "Ask a question", Icon: MessageCircleQuestion },
  propose: { title: "Test a proposal", Icon: Scale },
  correct: { title: "Correct a guess", Icon: PencilLine },
};

const LONGEST = 2000;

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

/** What is typed for a step is kept until the step has begun, in a new preparation. */
function useStep<Typed>(step: keyof typeof STEPS, id: string) {
  const [, navigate] = useLocation();
  const [typed, setTyped] = useKept<Typed>(`${step}.${id}`);
  const { isPending, error, mutate } = usePost<FollowUpRequest, Run>(`/preparations/${id}/follow-ups`, (next) => {
    setTyped(undefined);
    changeQuery({ step: null }, { replace: true });
    navigate(getAddress(next));
  });
  return { typed, setTyped, posting: { isPending, error }, start: mutate };
}

function AskForm({ preparation: { id } }: StepProps): ReactNode {
  const { typed = "", setTyped, posting, start } = useStep<string>("ask", id);
  return (
    <Form posting={posting} action="Ask" blocked={typed.trim() === ""} onSubmit={() => start({ ask: typed })}>
      <TextField
        rows={3}
        maxLength={LONGEST}
        label="Your question"
        placeholder="What if she brings her agent?"
        hint="It is answered from the same documents and rehearsals, at the head of a new brief. This one is kept."
        value={typed}
        onChange={setTyped}
      />
    </Form>
  );
}

function ProposeForm({ preparation: { id }, brief: { findings, settle } }: StepProps & { brief: Brief }): ReactNode {
  const { typed: terms = (settle ?? findings.split).terms, setTyped, posting, start } = useStep<Terms>("propose", id);
  const propose = Object.entries(terms)
    .map((pair) => pair.join("="))
    .join("; ");
  return (
    <Form posting={posting} action="Test it" onSubmit={() => start({ propose })}>
      {findings.topics.map(({ id: topic, question, options }) => (
        <SelectField
          key={topic}
          label={question}
          choices={Object.entries(options)}
          value={terms[topic] ?? ""}
          onChange={(option) => setTyped({ ...terms, [topic]: option })}
        />
      ))}
      <p className="hint">
        Your terms are weighed against the guesses, and rehearsed once, for a new brief. This one is kept.
      </p>
    </Form>
  );
}

export function CorrectForm({ preparation: { id }, label }: StepProps & { label: string }): ReactNode {
  const { typed = "", setTyped, posting, start } = useStep<string>("correct", id);
  return (
    <Form
      posting={posting}
      action="Draft the cast again"
      blocked={typed.trim() === ""}
      onSubmit={() => start({ correct: typed, confirm: true })}
    >
      <TextField
        rows={3}
        maxLength={LONGEST}
        label={label}
        hint="This overrides all else. You see the new cast and its budget before it is rehearsed."
        value={typed}
        onChange={setTyped}
      />
    </Form>
  );
}

export function SeatButton({ id }: { id: string }): ReactNode {
  const open = useMutation({
    async mutationFn(run: Run) {
      // The user is their own host, so nobody withholds the coach's notes.
      await send(`/runs/${run.id}/debriefs`, { body: {} });
      const { seats } = await ask<{ seats: { link: string }[] }>(`/runs/${run.id}/seats`);
      for (const { link } of seats) leave(link);
    },
  });
  const start = usePost<object, Run>(`/preparations/${id}/seat`, (run) => open.mutate(run));
  const isPending = start.isPending || open.isPending;
  function takeSeat(): void {
    if (isPending) return;
    if (start.data) open.mutate(start.data);
    else start.mutate({});
  }
  return (
    <>
      <button type="button" className="button" aria-disabled={isPending} onClick={takeSeat}>
        {isPending ? <span className="spinner" /> : <Armchair />} Take the seat
      </button>
      <Failure error={findLatestError(start, open)} />
    </>
  );
}
