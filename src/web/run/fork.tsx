import type { ReactNode } from "react";
import { useLocation } from "wouter";
import type { Run } from "../../app/result.js";
import type { ForkRequest } from "../../app/service/requests.js";
import type { RunDetail } from "../../app/service/runs.js";
import type { TurnEntry } from "../../app/service/turns.js";
import { START } from "../../core/turns.js";
import { usePost } from "../api/queries.js";
import { changeQuery, getAddress } from "../parts/address.js";
import { type FieldChoice, Form, ModelField, NumberField, SelectField, TextField } from "../parts/fields.js";
import { Fold } from "../parts/fold.js";
import { useKept } from "../parts/kept.js";
import { Sheet } from "../parts/sheet.js";
import { describeSpend } from "../parts/words.js";
import { NewsFields, useUnsentNews } from "./news.js";

interface ForkChanges {
  readonly change?: string;
  readonly model?: string;
  readonly seed?: number;
}

interface ForkProps {
  readonly run: RunDetail;
  /** The first turn to play again. */
  readonly from: string;
  readonly turns: readonly TurnEntry[];
}

const startFrom = (turn: string): void => changeQuery({ fork: turn }, { replace: true });

export function ForkSheet({ run, from, turns }: ForkProps): ReactNode {
  const [, navigate] = useLocation();
  const [news, setNews] = useUnsentNews(run.id);
  const [changes = {}, setChanges] = useKept<ForkChanges>(`fork.${run.id}`);
  const { change = "", model, seed } = changes;
  const fork = usePost<ForkRequest, Run>(`/runs/${run.id}/forks`, (forked, sent) => {
    if (sent.inject) setNews(undefined);
    setChanges(undefined);
    navigate(getAddress(forked));
  });
  const isStart = from === START;
  const hasNews = !!news.inject?.trim();
  const submit = (): void =>
    fork.mutate({
      ...{ turn: from, model, seed, change: change.trim() ? change : undefined },
      ...(hasNews && !isStart && { ...news, to: news.to && [...news.to] }),
    });
  const starts: FieldChoice[] = [
    [START, "The start, where anything can change"],
    ...turns.map(({ turn, actor }): FieldChoice => [turn, `Turn ${turn}, by ${actor}`]),
  ];
  const remedy = fork.error?.code === "input.change" && !isStart && (
    <button type="button" className="button" onClick={() => startFrom(START)}>
      Choose the start
    </button>
  );
  const cost = run.usage.requests > 0 && (
    <small className="cost">
      This run took {describeSpend(run.usage)}. A fork takes the share of that which it plays.
    </small>
  );
  return (
    <Sheet title="Fork the run" onClose={() => changeQuery({ fork: null })}>
      <Form
        // A refusal of one turn says nothing of another.
        posting={{ isPending: fork.isPending, error: fork.variables?.turn === from ? fork.error : null }}
        action="Fork the run"
        beside={remedy || cost}
        onSubmit={submit}
      >
        <SelectField
          label="Play again from"
          hint="A new run plays on from there, with whatever you change. This one stays as it is."
          choices={starts.some(([turn]) => turn === from) ? starts : [...starts, [from, `Turn ${from}`]]}
          value={from}
          onChange={startFrom}
        />
        {isStart ? (
          <p className="hint">
            At the start nobody is there yet to hear news{hasNews && ", so yours is kept and not sent"}. Choose a turn
            to bring some.
          </p>
        ) : (
          <NewsFields run={run} news={news} onChange={setNews} />
        )}
        <Fold
          summary="Change a card, the model or the seed"
          reveal={isStart || !!change || !!model || seed !== undefined}
        >
          <TextField
            rows={3}
            dir="ltr"
            className="code"
            spellCheck={false}
            label="Changes, as YAML"
            placeholder={`actors:\n  - name: ${run.actors[0]}\n    stance: …`}
            value={change}
            onChange={(typed) => setChanges({ ...changes, change: typed })}
          />
          <div className="columns">
            <ModelField
              value={model ?? run.models[0]}
              onChange={(chosen) => setChanges({ ...changes, model: chosen })}
            />
            <NumberField
              min={0}
              label="Seed"
              placeholder={String(run.seed)}
              value={seed}
              onChange={(typed) => setChanges({ ...changes, seed: typed })}
            />
          </div>
        </Fold>
      </Form>
    </Sheet>
  );
}
