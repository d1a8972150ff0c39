import { sum } from "../../core/groups.js";
import { capitalised } from "../../core/language.js";

/** One way to write a choice, as tokens. */
export interface Spelling<Token> {
  readonly choice: number;
  readonly tokens: readonly Token[];
}

export interface Predictor<Token> {
  /** The probability that each `wanted` token follows the prompt and then `path`. */
  next(path: readonly Token[], wanted: readonly Token[]): Promise<ReadonlyMap<Token, number>>;
  /** A token of white space alone does not show which choice is coming. */
  isBlank(token: Token): boolean;
}

/** The spellings that begin with `path`, and the probability that the reply does. */
interface Branch<Token> {
  readonly path: readonly Token[];
  readonly group: readonly Spelling<Token>[];
  readonly mass: number;
}

/** A branch with less than this share of the probability found so far is not worth another pass through the model. */
const NEGLIGIBLE = 1e-3;

/** The choice as given, capitalised and in lower case, each with and without a leading space. */
export function variants(choice: string, choices: readonly string[]): string[] {
  const word = choice.trim();
  const cased = [capitalised(word), word.toLowerCase()];
  const own = new Set([word, ...cased.filter((form) => !choices.includes(form))]);
  return [...own].flatMap((form) => [form, ` ${form}`]);
}

/** The probability that the reply begins with each choice. Reads further tokens only where choices share one. */
export async function scoreChoices<Token>(
  spellings: readonly Spelling<Token>[],
  count: number,
  predictor: Predictor<Token>,
): Promise<number[]> {
  const scores = new Array<number>(count).fill(0);
  const share = (among: readonly Spelling<Token>[], mass: number): void => {
    const choices = new Set(among.map(({ choice }) => choice));
    for (const choice of choices) scores[choice] = (scores[choice] ?? 0) + mass / choices.size;
  };
  const open: Branch<Token>[] = [{ path: [], group: spellings, mass: 1 }];
  for (let branch = open.pop(); branch; branch = open.sort((a, b) => a.mass - b.mass).pop()) {
    const { path, group, mass } = branch;
    if (mass <= NEGLIGIBLE * sum(scores)) {
      share(group, mass);
      continue;
    }
    const wanted = [...new Set(group.flatMap(({ tokens }) => tokens.slice(path.length, path.length + 1)))];
    const next = await predictor.next(path, wanted);
    let unclaimed = mass;
    for (const token of wanted) {
      const among = group.filter(({ tokens }) => tokens[path.length] === token);
      const reached = mass * (next.get(token) ?? 0);
      const unclear = predictor.isBlank(token) || new Set(among.map(({ choice }) => choice)).size > 1;
      const longer = among.some(({ tokens }) => tokens.length > path.length + 1);
      if (unclear && longer) open.push({ path: [...path, token], group: among, mass: reached });
      else share(among, reached);
      unclaimed -= reached;
    }
    // "1" beside "10" gets whatever does not go on to "10".
    const ended = group.filter(({ tokens }) => tokens.length === path.length);
    share(ended, Math.max(0, unclaimed));
  }
  return scores;
}
