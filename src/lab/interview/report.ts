import { SHARING_NOTICES } from "../../core/sharing.js";
import { START } from "../../core/turns.js";
import { count } from "../../report/prose.js";
import type { InterviewExchange } from "./prompt.js";
import type { Recollection } from "./recollection.js";

interface Interviewed extends Pick<Recollection, "positions"> {
  readonly actor: string;
  readonly turn: string | null;
  readonly exchanges: readonly InterviewExchange[];
}

export function describeInterview({ actor, turn, positions, exchanges }: Interviewed): string[] {
  const moment = turn === null ? "at the end" : turn === START ? "before the first turn" : `just after turn ${turn}`;
  const leftOut = Math.max(0, ...exchanges.map((exchange) => exchange.leftOut));
  return [
    SHARING_NOTICES.private,
    "",
    `${actor}, ${moment}.${positions.length > 0 ? " On the record, it backs:" : ""}`,
    ...positions.map(({ question, said }) => `  ${question} ${said}`),
    ...exchanges.flatMap(({ question, answer }) => ["", `You: ${question}`, `${actor}: ${answer || "(No answer.)"}`]),
    "",
    ...(leftOut > 0 ? [`Its prompt left out ${count(leftOut, "older thing")} that it had heard or done.`] : []),
    "An answer is a model's account, and may be invented. An explanation tests causes.",
  ];
}
