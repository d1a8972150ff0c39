import { type ReactNode, useEffect } from "react";
import type { Interview } from "../../app/inquiries/interview.js";
import type { PastInterview } from "../../app/service/inquiries.js";
import type { RunDetail } from "../../app/service/runs.js";
import type { Board } from "../../core/board.js";
import { rewordMessage } from "../api/page-words.js";
import { useGet, useModels, usePost } from "../api/queries.js";
import { changeQuery, useQueryString } from "../parts/address.js";
import { Form, ModelField, SelectField, TextField } from "../parts/fields.js";
import { useKept } from "../parts/kept.js";
import { Empty, Fault, Loaded, Working } from "../parts/states.js";
import { Speech } from "./transcript.js";
import { useViewer } from "./viewer.js";

/** Another tab may have asked, and an answer may come after a reload. */
const REFRESH_MILLISECONDS = 1500;

interface UnsentQuestion {
  readonly text: string;
  readonly model?: string;
  /** Once it has been sent, the interviews that there were before it. */
  readonly before?: readonly string[];
}

type Asking = Pick<PastInterview, "actor" | "turn" | "questions">;

export function Interviews({ run, board }: { run: RunDetail; board: Board }): ReactNode {
  const { actor: viewer, route } = useViewer(run.id);
  const { actor: named, at } = useQueryString();
  const actors = board.seats.flatMap(({ name, presides }) =>
    presides || run.people.includes(name) || name !== (viewer ?? name) ? [] : name,
  );
  const actor = actors.find((name) => name === named) ?? actors[0];
  const [question = { text: "" }, setQuestion] = useKept<UnsentQuestion>(`question.${run.id}`);
  const usual = useModels().data?.[0]?.name;
  const past = useGet<PastInterview[]>(route("/interviews", { unfinished: "true" }), {
    refetchInterval: REFRESH_MILLISECONDS,
  });
  const post = usePost<object, Interview>(route("/interviews"), () => past.refetch());
  const stop = post.data?.pause ?? post.data?.failure;

  // The question leaves its field only once the server is seen to have it.
  const { text, model, before } = question;
  const isStored =
    !!before &&
    !!past.data?.some(
      ({ id, questions }) => questions.includes(text) && (id === post.data?.id || !before.includes(id)),
    );
  useEffect(() => {
    if (isStored) setQuestion({ text: "", model });
  });

  // A run that no model played needs one to write the answers.
  const ask = ({ actor, turn, questions }: Asking): void =>
    post.mutate({ actor, questions, turn: turn ?? undefined, model: run.baseline ? (model ?? usual) : undefined });
  if (actor === undefined)
    return (
      <Empty title="There is nobody here to interview.">A chair, an umpire or a person in a seat cannot be.</Empty>
    );
  return (
    <div className="reading stack loose">
      <Form
        className="card"
        posting={post}
        action="Ask"
        onSubmit={() => {
          setQuestion({ ...question, before: past.data?.map(({ id }) => id) ?? [] });
          ask({ actor, turn: at ?? null, questions: [text] });
        }}
      >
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
          {run.baseline && <ModelField value={model} onChange={(chosen) => setQuestion({ text, model: chosen })} />}
        </div>
        <TextField
          required
          rows={2}
          className="serif"
          label="Question"
          placeholder="What would it take for you to change your mind?"
          hint={`The answer comes from what ${actor} knew then. It is a claim, not a tested cause, and the run is not changed.`}
          value={text}
          onChange={(typed) => setQuestion({ text: typed, model })}
        />
        <Fault text={stop && rewordMessage(stop.reason)} />
      </Form>
      <Loaded query={past}>
        {(all) =>
          all.length === 0 ? (
            <Empty title="Nobody has been interviewed yet." />
          ) : (
            all.toReversed().map((each) => <Exchanges key={each.id} interview={each} onAsk={() => ask(each)} />)
          )
        }
      </Loaded>
    </div>
  );
}

function Exchanges({ interview, onAsk }: { interview: PastInterview; onAsk(): void }): ReactNode {
  const { actor, turn, questions, status, exchanges } = interview;
  return questions.map((question, at) => {
    const answer = exchanges[at]?.answer;
    return (
      <section key={at} className="exchange stack tight">
        <h2>{question}</h2>
        {answer !== undefined ? (
          <Speech actor={actor} text={answer} aside={turn === null ? undefined : `as of turn ${turn}`} />
        ) : status === "running" ? (
          <Working>{actor} is answering</Working>
        ) : (
          <div className="row">
            <p className="hint">The interview stopped before {actor} had answered.</p>
            <button type="button" className="button" onClick={onAsk}>
              Ask again
            </button>
          </div>
        )}
      </section>
    );
  });
}
