import type { ReactNode } from "react";
import type { PreparationDetail } from "../../app/service/preparations.js";
import { usePost } from "../api/queries.js";
import { Form, TextField } from "../parts/fields.js";
import { useKept } from "../parts/kept.js";
import { count, list } from "../parts/words.js";

interface QuestionsProps {
  readonly preparation: PreparationDetail;
  onAnswer(): unknown;
}

export function Questions({ preparation: { id, parties, topics, questions }, onAnswer }: QuestionsProps): ReactNode {
  const [answers = questions.map(() => ""), setAnswers] = useKept<string[]>(`answers.${id}`);
  const answer = usePost<{ answers: string[] }>(`/preparations/${id}/answers`, async () => {
    await onAnswer();
    setAnswers(undefined);
  });
  return (
    <div className="split">
      <Form
        className="card questions"
        posting={answer}
        action="Draft the cast"
        beside={<small>Nothing is rehearsed yet.</small>}
        onSubmit={() => answer.mutate({ answers })}
      >
        <div className="stack tight">
          <h2>{count(questions.length, "question")} first</h2>
          <p className="hint">
            Answer what you can. An answer about another party shapes how they are played, so keep your own limits out
            of it.
          </p>
        </div>
        {questions.map(({ text, assumption }, at) => (
          <TextField
            key={at}
            rows={2}
            maxLength={2000}
            label={text}
            hint={`If left blank: ${assumption}`}
            value={answers[at] ?? ""}
            onChange={(typed) => setAnswers(answers.with(at, typed))}
          />
        ))}
      </Form>
      <aside className="well stack tight" aria-label="What was found">
        <h2 className="kicker">At the table</h2>
        <p className="serif">{list(parties)}</p>
        <h2 className="kicker">To be decided</h2>
        <p className="serif">{topics.join("\n")}</p>
      </aside>
    </div>
  );
}
