import type { ReactNode } from "react";
import type { TurnDetail } from "../../app/service/turns.js";
import type { Message } from "../../core/model.js";
import type { Call } from "../../core/store.js";
import { useGet } from "../api/queries.js";
import { describeQuery } from "../parts/address.js";
import { Fold } from "../parts/fold.js";
import { Loaded } from "../parts/states.js";
import { capitalised, describeSpend, modelName } from "../parts/words.js";

export function Calls({ id, turn: { step, playedIn } }: { id: string; turn: TurnDetail }): ReactNode {
  const query = useGet<Call[]>(`/runs/${id}/calls${describeQuery({ step })}`);
  if (playedIn === null) {
    return <p className="hint">This turn was played in an earlier run, which has been deleted with its calls.</p>;
  }
  return (
    <Loaded query={query}>
      {(calls) => (
        <>
          {playedIn !== id && <p className="hint">This turn was played in an earlier run, before the fork.</p>}
          {calls.length === 0 && <p className="hint">No model was called for this turn.</p>}
          {calls.map((call, at) => (
            <Fold key={at} summary={`${capitalised(call.kind)}: ${call.purpose}`}>
              <CallView call={call} />
            </Fold>
          ))}
        </>
      )}
    </Loaded>
  );
}

function CallView({ call: { model, usage, milliseconds, request, reply } }: { call: Call }): ReactNode {
  const { messages = [], ...rest } = request as { messages?: readonly Message[] };
  const parts = [
    ...messages.map(({ role, content }) => [role, content]),
    [messages.length > 0 ? "Settings" : "Request", JSON.stringify(rest, null, 2)],
    ["Reply", JSON.stringify(reply, null, 2)],
  ];
  return (
    <>
      <small>
        {modelName(model)} · {describeSpend(usage)} · {(milliseconds / 1000).toFixed(1)} s
      </small>
      {parts.map(([label, text], at) => (
        <div key={at}>
          <p className="kicker">{label}</p>
          <pre>{text}</pre>
        </div>
      ))}
    </>
  );
}
