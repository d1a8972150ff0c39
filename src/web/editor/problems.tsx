import type { ReactNode } from "react";
import type { RequestProblem } from "../api/request.js";
import { Notice } from "../parts/states.js";
import { count } from "../parts/words.js";
import type { ScenarioData } from "./reading.js";

const PROBLEMS_SHOWN = 5;

interface ProblemsProps {
  readonly problems: readonly RequestProblem[];
  /** Absent while the text is shown. */
  readonly scenario?: ScenarioData;
  onChoose(problem: RequestProblem): void;
}

function describePlace({ line, path: [list = "", at = 0] }: RequestProblem, scenario?: ScenarioData): string {
  if (!scenario) return `Line ${line}`;
  if (typeof at !== "number") return "";
  const number = at + 1;
  const item = Reflect.get(Object(scenario[list]), at);
  if (typeof item !== "object") return "";
  return { topics: `Topic ${number}`, injects: `News ${number}` }[list] ?? item?.name ?? "";
}

/** Goes to the field that shows a fault. False if the forms have none for it. */
export async function goToField({ path, cause }: RequestProblem): Promise<boolean> {
  const form = document.querySelector(`[data-part="${CSS.escape(path.slice(0, 2).join("."))}"]`);
  const find = (): HTMLElement | undefined =>
    [...(form ?? document).querySelectorAll<HTMLElement>(".editing .fault")].find(
      (each) => each.closest("[data-part]") === form && each.textContent.includes(cause),
    );
  if (!find()) {
    // A fold draws what it holds only once it is open.
    for (const fold of form?.querySelectorAll("details") ?? []) fold.open = true;
    await new Promise((resolve) => setTimeout(resolve, 100));
  }
  const fault = find();
  fault?.scrollIntoView({ block: "center" });
  fault?.parentElement?.querySelector<HTMLElement>("input, textarea, select, button")?.focus({ preventScroll: true });
  return fault !== undefined;
}

export function Problems({ problems, scenario, onChoose }: ProblemsProps): ReactNode {
  if (problems.length === 0) return null;
  return (
    <Notice tone="unsure" title={`${count(problems.length, "thing")} to complete or correct`}>
      {problems.slice(0, PROBLEMS_SHOWN).map((problem, at) => {
        const place = describePlace(problem, scenario);
        return (
          <button key={at} type="button" className="link" onClick={() => onChoose(problem)}>
            {problem.cause.includes(place) ? problem.cause : `${place}: ${problem.cause}`}
            {!scenario && ` ${problem.fix}`}
          </button>
        );
      })}
    </Notice>
  );
}
