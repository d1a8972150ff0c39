import { type ReactNode, useMemo } from "react";
import { useLocation } from "wouter";
import type { RunEstimate } from "../../app/estimate.js";
import type { ClassRequest, RunRequest } from "../../app/service/requests.js";
import { useCheck, usePost } from "../api/queries.js";
import { DifficultyField } from "../parts/difficulty.js";
import { Check, Form, NumberField, SelectField, TextField } from "../parts/fields.js";
import { Fold } from "../parts/fold.js";
import { useKept } from "../parts/kept.js";
import { count, describeSpend } from "../parts/words.js";

type Rules = Pick<ClassRequest, "play" | "difficulty" | "attempts" | "holdDebriefs" | "maxRequests" | "maxCost">;

interface ClassFormProps {
  /** The case and its model. It must keep its identity while it is the same. */
  readonly request: RunRequest;
  readonly className?: string;
  /** Fields that choose the case. */
  readonly children?: ReactNode;
}

/** A number alone is a count, and anything else is a name on each line. */
function readStudents(text: string): ClassRequest["students"] {
  return /^\s*\d+\s*$/.test(text) ? Number(text) : text.split("\n").filter((name) => name.trim() !== "");
}

export function ClassForm({ request, className, children }: ClassFormProps): ReactNode {
  const [, navigate] = useLocation();
  const [names = "", setNames] = useKept<string>("class.names");
  const [rules = { attempts: 5, maxRequests: 500 }, setRules] = useKept<Rules>("class.rules");
  const { play = "" } = rules;
  const { data: checked } = useCheck(request);
  const open = usePost<ClassRequest, { id: string }>("/classes", ({ id }) => {
    setNames(undefined);
    navigate(`/classes/${id}/links`);
  });
  const seats = checked?.coachable ?? [];
  const seat = seats.includes(play) ? play : seats[0];
  const seated = useMemo(() => (seat ? { ...request, people: [seat] } : undefined), [request, seat]);
  const attempt = useCheck(seated).data?.estimate;
  const students = readStudents(names);
  const size = typeof students === "number" ? students : students.length;
  const bind = (key: "attempts" | "maxRequests" | "maxCost") => ({
    value: rules[key],
    onChange: (value?: number) => setRules({ ...rules, [key]: value }),
  });
  const plays = size * (rules.attempts ?? 0);
  const most = plays * (rules.maxRequests ?? 0);
  return (
    <Form
      className={className}
      posting={open}
      action="Make the links"
      onSubmit={() => open.mutate({ ...request, ...rules, students, play: seat })}
    >
      {children}
      <TextField
        required
        rows={3}
        label="Students"
        hint="A name on each line, or only how many there are. No model is given a name."
        value={names}
        onChange={setNames}
      />
      <SelectField
        label="Their seat"
        choices={seats.map((each) => [each, each])}
        value={seat ?? ""}
        onChange={(play) => setRules({ ...rules, play })}
      />
      <DifficultyField
        unset="Each student chooses"
        value={rules.difficulty}
        onChange={(difficulty) => setRules({ ...rules, difficulty })}
      />
      <NumberField
        required
        min={1}
        max={20}
        label="Attempts for each student"
        hint="Trying a turn again counts as one."
        {...bind("attempts")}
      />
      <Check
        label="Hold the debriefs until I release them"
        hint="A debrief shows the other side's card, which an early finisher could pass on."
        checked={!!rules.holdDebriefs}
        onChange={(holdDebriefs) => setRules({ ...rules, holdDebriefs })}
      />
      <Fold summary="Limits for each attempt">
        <div className="columns pair">
          <NumberField required min={0} label="Most requests" {...bind("maxRequests")} />
          <NumberField min={0} step="any" label="Most dollars" {...bind("maxCost")} />
        </div>
      </Fold>
      {!!attempt?.requests && (
        <p className="hint">
          One attempt, with its coach, takes roughly {describeSpend(attempt)}.{" "}
          {plays > 1 && `All ${count(plays, "attempt")} would take ${describeSpend(multiply(attempt, plays))}. `}
          {most > 0 && `The whole class cannot pass ${count(most, "request")}.`}
        </p>
      )}
    </Form>
  );
}

function multiply(one: RunEstimate, times: number): RunEstimate {
  const [requests, inputTokens, outputTokens] = [
    one.requests * times,
    one.inputTokens * times,
    one.outputTokens * times,
  ];
  return { ...one, requests, inputTokens, outputTokens, cost: one.cost === null ? null : one.cost * times };
}
