import { type ReactNode, useMemo, useState } from "react";
import { useLocation } from "wouter";
import type { Run } from "../../app/result.js";
import type { Choices, RunRequest, StudyRequest } from "../../app/service/requests.js";
import type { CheckedScenario } from "../../app/service/scenarios.js";
import type { StudyEstimate } from "../../app/study/estimate.js";
import type { Difficulty } from "../../core/settings.js";
import { type Checking, useCheck, usePost } from "../api/queries.js";
import { send } from "../api/request.js";
import { ClassForm } from "../classes/form.js";
import { getAddress } from "../parts/address.js";
import { DifficultyField } from "../parts/difficulty.js";
import { Check, Checks, type FieldChoice, Form, ModelField, NumberField, SelectField } from "../parts/fields.js";
import { Fold } from "../parts/fold.js";
import { useKept } from "../parts/kept.js";
import { Prose } from "../parts/prose.js";
import { useProtocolView } from "../parts/protocol-view.js";
import { Sheet } from "../parts/sheet.js";
import { Fault, Loading } from "../parts/states.js";
import { capitalised, describeSpend, describeWait } from "../parts/words.js";
import { findUsualLimit, StudyCost } from "./study-cost.js";

const MODES = { watch: "Watch", seats: "Take a seat", study: "Study" } as const;
const NOBODY: string[] = [];
const FIRST_STUDY: Partial<StudyRequest> = { runs: 10, silent: true };

interface LaunchProps {
  /** The scenario's, under which the choices are kept. */
  readonly id: string;
  readonly request: RunRequest;
  readonly check: Checking;
  /** A document has yet to reach the server, and the run must not start without it. */
  readonly blocked: boolean;
  /** The list of the scenario's faults. */
  readonly children: ReactNode;
  setModel(model: string): void;
  setVariant(variant: string | undefined): void;
  onTry(): void;
}

export function Launch({ id, request, check, blocked, children, setModel, setVariant, onTry }: LaunchProps): ReactNode {
  const [, navigate] = useLocation();
  const [mode = "watch", setMode] = useKept<keyof typeof MODES>(`mode.${id}`);
  const [people = NOBODY, setPeople] = useKept<string[]>(`people.${id}`);
  const [debriefs = true, setDebriefs] = useKept<boolean>(`debriefs.${id}`);
  const [difficulty, setDifficulty] = useKept<Difficulty>(`difficulty.${id}`);
  const [isTeaching, setTeaching] = useState(false);
  const [study = FIRST_STUDY, setStudy] = useKept<Partial<StudyRequest>>(`study.${id}`);
  const [limits = {}, setLimits] = useKept<Choices>(`launch.limits.${id}`);
  // While the scenario has a fault, the choices stay as they were when it last had none.
  const [checked, setChecked] = useState(check.data);
  if (check.data && check.data !== checked) setChecked(check.data);
  const { places = [], variants = [], protocol, hasDebriefs, hasDifficulty, coachable = [] } = checked ?? {};
  const { controls } = useProtocolView(protocol);
  // A variant that was ticked and then deleted stays in the list, so that it can be unticked.
  const compared = [...new Set([...variants, ...(study.variants ?? [])])];
  const seated = people.filter((name) => places.includes(name));

  // What is estimated is what would be started.
  const asked = useMemo(() => (mode === "study" ? { ...request, ...study } : undefined), [mode, request, study]);
  const whole = useCheck<StudyEstimate>(asked, "/studies/check");
  const seating = useMemo(() => (mode === "seats" ? { ...request, people } : undefined), [mode, request, people]);
  const coached = useCheck(seating).data;
  const isEstimating = asked !== undefined && whole.request !== asked;
  const studyLimit = limits.maxRequests ?? findUsualLimit(whole.data);

  const start = usePost<RunRequest | StudyRequest, Run>(mode === "study" ? "/studies" : "/runs", async (run) => {
    if (mode !== "seats") return navigate(getAddress(run));
    // If this fails, the seats' page offers it again.
    if (debriefs) await send(`/runs/${run.id}/debriefs`, { body: {} }).catch(() => {});
    navigate(`${getAddress(run)}/seats`);
  });
  const [needsSeat, setNeedsSeat] = useState(false);
  function submit(): void {
    onTry();
    setNeedsSeat(true);
    if (mode === "seats" && seated.length === 0) return;
    // A study starts only once its cost has been shown, and its limit comes from that.
    if (asked && !whole.data) return;
    start.mutate({
      ...request,
      ...limits,
      ...(mode === "seats" && { people: seated, difficulty: hasDifficulty ? difficulty : undefined }),
      ...(mode === "study" && { ...study, maxRequests: studyLimit }),
    });
  }
  const problems = check.error?.problems ?? [];
  const refusal =
    check.error ?? (asked && whole.error) ?? (start.variables?.scenario === request.scenario ? start.error : null);
  const bindLimit = (key: "maxRequests" | "maxCost" | "seed") => ({
    value: limits[key],
    onChange: (value?: number) => setLimits({ ...limits, [key]: value }),
  });
  const bindNames = (key: "variants" | "controls") => ({
    value: study[key] ?? [],
    onChange: (names: string[]) => setStudy({ ...study, [key]: names.length > 0 ? names : undefined }),
  });
  const pairs = (names: readonly string[]): FieldChoice[] => names.map((name) => [name, name]);

  return (
    <aside className="side" aria-label="Run it">
      <Form
        className="card launch"
        posting={{ isPending: start.isPending, error: problems.length > 0 ? null : refusal }}
        action={{ watch: "Run", seats: "Open the seats", study: "Start the study" }[mode]}
        blocked={blocked || isEstimating}
        onSubmit={submit}
      >
        <div className="segments">
          {Object.entries(MODES).map(([each, words]) => (
            <button key={each} type="button" aria-pressed={mode === each} onClick={() => setMode(each as typeof mode)}>
              {words}
            </button>
          ))}
        </div>
        <ModelField value={request.model} onChange={setModel} />
        {variants.length > 0 && (
          <SelectField
            label="Variant"
            choices={[["", "As written"], ...pairs(variants)]}
            value={request.variant ?? ""}
            onChange={(name) => setVariant(name || undefined)}
          />
        )}
        {mode === "seats" && (
          <>
            <Checks
              legend="Played by people, each on their own link"
              choices={pairs(places)}
              value={seated}
              onChange={setPeople}
            />
            <Fault text={needsSeat && seated.length === 0 && "Choose at least one seat."} />
            {hasDifficulty && <DifficultyField value={difficulty} onChange={setDifficulty} />}
            {hasDebriefs && (
              <Check
                label="Debrief them at the end"
                hint="It shows what the others hid."
                checked={debriefs}
                onChange={setDebriefs}
              />
            )}
            {coachable.length > 0 && (
              <button type="button" className="button" onClick={() => setTeaching(true)}>
                Give it to a class
              </button>
            )}
          </>
        )}
        {mode === "study" && (
          <>
            <NumberField
              required
              min={1}
              max={10_000}
              label="Runs"
              value={study.runs}
              onChange={(runs) => setStudy({ ...study, runs })}
            />
            <Check
              label="Skip most speeches"
              hint="Every move is still made, and much sooner."
              checked={!!study.silent}
              onChange={(silent) => setStudy({ ...study, silent })}
            />
            {compared.length > 0 && (
              <Checks legend="Compare with variants" choices={pairs(compared)} {...bindNames("variants")} />
            )}
            {checked && controls && (
              <Fold summary="Controls">
                <Checks legend="Also play it with" choices={controls} {...bindNames("controls")} />
                <Check
                  label="Find what flips the result"
                  checked={!!study.sensitivity}
                  onChange={(sensitivity) => setStudy({ ...study, sensitivity })}
                />
              </Fold>
            )}
          </>
        )}
        <Fold summary="Limits and seed" reveal={Object.values(limits).some((each) => each !== undefined)}>
          <div className="columns pair">
            <NumberField min={0} label="Most requests" {...bindLimit("maxRequests")} />
            <NumberField min={0} step="any" label="Most dollars" {...bindLimit("maxCost")} />
            <NumberField min={0} label="Seed" {...bindLimit("seed")} />
          </div>
        </Fold>
        <div className="estimate" aria-live="polite">
          {check.data && (
            <Estimate
              checked={(seating && coached) ?? check.data}
              study={asked && <StudyCost check={whole} limit={studyLimit} />}
            />
          )}
          {children}
          {!check.data && !check.error && <Loading />}
        </div>
      </Form>
      {isTeaching && (
        <Sheet title="A new class" onClose={() => setTeaching(false)}>
          <ClassForm request={request} />
        </Sheet>
      )}
    </aside>
  );
}

function Estimate({ checked, study }: { checked: CheckedScenario; study?: ReactNode }): ReactNode {
  const { estimate, baseline, summary, dealPossible } = checked;
  return (
    <>
      {study ?? (
        <>
          <p className="figure">{capitalised(describeWait(estimate.seconds))}</p>
          <small>
            {baseline ? "A baseline: the authored numbers, with template speech." : describeSpend(estimate)}
          </small>
        </>
      )}
      {summary.length > 0 && (
        <Fold
          summary={
            dealPossible === null ? "What the check found" : dealPossible ? "A deal is possible" : "No deal is possible"
          }
          reveal={dealPossible === false}
        >
          <Prose lines={summary} />
        </Fold>
      )}
    </>
  );
}
