import { type ReactNode, useState } from "react";
import type { Interview } from "../../app/inquiries/interview.js";
import type { PastInterview } from "../../app/service/inquiries.js";
import type { RunDetail } from "../../app/service/runs.js";
import type { Board } from "../../core/board.js";
import { useGet, useModels, usePost } from "../api/queries.js";
import { changeQuery, useQueryString } from "../parts/address.js";
import { Form, ModelField, SelectField, TextField } from "../parts/fields.js";
import { Empty, Fault, Loaded } from "../parts/states.js";
import { Speech } from "./transcript.js";

export function Interviews({ run, board }: { run: RunDetail; board: Board }): ReactNode {
  const actors = board.seats.flatMap(({ name, presides }) => (presides ? [] : name));
  const { actor: named, at } = useQueryString();
  const actor = named ?? actors[0] ?? "";
  const [question, setQuestion] = useState("");
  const [chosen, setModel] = useState<string>();
  const usual = useModels().data?.[0]?.name;
  // An interview needs a model to write the answers.
  const needsModel = run.baseline || run.people.includes(actor);
  const past = useGet<PastInterview[]>(`/runs/${run.id}/interviews`);
  const ask = usePost<object, Interview>(`/runs/${run.id}/interviews`, async ({ status }) => {
    await past.refetch();
    if (status === "finished") setQuestion("");
  });
  const stop = ask.data?.pause ?? ask.data?.failure;
  const submit = (): void =>
    ask.mutate({ actor, questions: [question], turn: at, model: needsModel ? (chosen ?? usual) : undefined });
  return (
    <div className="reading stack loose">
      <Form className="card" posting={ask} action="Ask" onSubmit={submit}>
        <div className="columns">
          <SelectField
            label="Actor"
            choices={actors.map((name) => [name, name])}
            value={actor}
            onChange={(name) => changeQuery({ actor: name }, { replace: true })}
          />
          <TextField
            label="As of turn"
            placeholder="The last"
            inputMode="decimal"
            value={at ?? ""}
            onChange={(turn) => changeQuery({ at: turn }, { replace: true })}
          />
          {needsModel && <ModelField value={chosen} onChange={setModel} />}
        </div>
        <TextField
          required
          rows={2}
          className="serif"
          label="Question"
          placeholder="What would it take for you to change your mind?"
          hint="It answers from what it knew then. The run is not changed, and an answer is a claim, not a tested cause."
          value={question}
          onChange={setQuestion}
        />
        <Fault text={stop && `${stop.reason} ${stop.remedy}`} />
      </Form>
      <Loaded query={past}>
        {(all) =>
          all.length === 0 ? (
            <Empty title="Nobody has been interviewed yet." />
          ) : (
            all.toReversed().flatMap(({ id, actor, turn, exchanges }) =>
              exchanges.map(({ question, answer }, index) => (
                <section key={`${id} ${index}`} className="exchange">
                  <h2>{question}</h2>
                  <Speech actor={actor} text={answer} aside={turn === null ? undefined : `as of turn ${turn}`} />
                </section>
              )),
            )
          )
        }
      </Loaded>
    </div>
  );
}
