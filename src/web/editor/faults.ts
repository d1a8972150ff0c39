import type { RequestProblem } from "../api/request.js";
import { capitalised } from "../parts/words.js";

/** The server words a fault for the author of a file. This words it for a form, with the help of the form's protocol. */
export function toFormWords(
  problem: RequestProblem,
  describe: (problem: RequestProblem) => RequestProblem = (same) => same,
): RequestProblem {
  const [, missing] = / has no "(\w+)"\.$/.exec(problem.cause) ?? [];
  const isInVariant = problem.path[0] === "variants";
  // A key that is missing has no line, so its fault is given to what should hold it.
  const path = missing === undefined || problem.path.at(-1) === missing ? problem.path : [...problem.path, missing];
  const empty = missing !== undefined && !isInVariant && { path, cause: `"${missing}" is empty.`, fix: "Fill it in." };
  const { cause, fix, ...rest } = describe({ ...problem, ...empty });
  const quote = (text: string): string =>
    text.replace(
      /"([^"]*)"/g,
      (_, words: string) => `“${words === rest.path.at(-1) && !isInVariant ? capitalised(words) : words}”`,
    );
  // An example shows how to write it in a file.
  return { ...rest, cause: quote(cause), fix: quote(isInVariant ? fix : fix.replace(/, as (in |\[).*/, ".")) };
}
