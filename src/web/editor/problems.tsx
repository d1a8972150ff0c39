import type { ReactNode } from "react";
import type { RunRequest } from "../../app/service/requests.js";
import type { RequestProblem } from "../api/request.js";
import { Notice } from "../parts/states.js";
import { capitalised, count } from "../parts/words.js";

const PROBLEMS_SHOWN = 5;

interface ProblemsProps {
  readonly problems: readonly RequestProblem[];
  readonly scenario: RunRequest["scenario"];
  onTry(): void;
}

/** Selects the fault's line in the text, or goes to the nearest field that is marked. */
function goTo({ line, path }: RequestProblem, scenario: RunRequest["scenario"]): void {
  const form = document.querySelector(`[data-part="${CSS.escape(path.slice(0, 2).join("."))}"]`) ?? document;
  const field = form.querySelector<HTMLTextAreaElement>("[aria-invalid=true]");
  if (field && typeof scenario === "string") {
    const lines = field.value.split("\n");
    const end = lines.slice(0, line).join("\n").length;
    // A browser scrolls only to a caret, and only when the field takes the focus.
    field.setSelectionRange(end, end);
    field.focus();
    field.setSelectionRange(end - (lines[line - 1]?.length ?? 0), end);
  } else if (field) field.focus();
  else form.querySelector(".fault")?.scrollIntoView({ block: "center" });
}

export function Problems({ problems, scenario, onTry }: ProblemsProps): ReactNode {
  function describePlace({ line, path: [list = "", at = 0] }: RequestProblem): string {
    if (typeof scenario === "string") return `Line ${line}`;
    if (list === "topics" && typeof at === "number") return `Topic ${at + 1}`;
    return Reflect.get(Object(scenario[list]), at)?.name ?? capitalised(String(list));
  }
  return (
    <Notice tone="unsure" title={`${count(problems.length, "thing")} to complete or correct`}>
      {problems.slice(0, PROBLEMS_SHOWN).map((problem, at) => (
        <button
          key={at}
          type="button"
          className="link"
          onClick={() => {
            onTry();
            setTimeout(() => goTo(problem, scenario));
          }}
        >
          {problem.cause.includes(describePlace(problem))
            ? problem.cause
            : `${describePlace(problem)}: ${problem.cause}`}
        </button>
      ))}
    </Notice>
  );
}
