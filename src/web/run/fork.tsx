import { type ReactNode, useState } from "react";
import { useLocation } from "wouter";
import type { Run } from "../../app/result.js";
import type { ForkRequest } from "../../app/service/requests.js";
import type { RunDetail } from "../../app/service/runs.js";
import type { TypedNews } from "../../lab/fork/news.js";
import { usePost } from "../api/queries.js";
import { getAddress } from "../parts/address.js";
import { Form, ModelField, NumberField, TextField } from "../parts/fields.js";
import { Fold } from "../parts/fold.js";
import { NewsFields } from "./news.js";

export function ForkForm({ run, turn }: { run: RunDetail; turn: string }): ReactNode {
  const [, navigate] = useLocation();
  const [news, setNews] = useState<TypedNews>({});
  const [change, setChange] = useState("");
  const [model, setModel] = useState<string>();
  const [seed, setSeed] = useState<number>();
  const fork = usePost<Omit<ForkRequest, "to">, Run>(`/runs/${run.id}/forks`, (forked) => navigate(getAddress(forked)));
  const submit = (): void =>
    fork.mutate({ turn, model, seed, change: change.trim() ? change : undefined, ...(news.inject?.trim() && news) });
  return (
    <Form posting={fork} action="Fork the run" onSubmit={submit}>
      <p className="hint">
        A new run plays on from just before this turn, with whatever you change. This one stays as it is.
      </p>
      <NewsFields run={run} news={news} onChange={setNews} />
      <Fold summary="Change a card, the model or the seed">
        <TextField
          rows={3}
          dir="ltr"
          className="code"
          spellCheck={false}
          label="Changes, as YAML"
          placeholder={`actors:\n  - name: ${run.actors[0]}\n    stance: …`}
          value={change}
          onChange={setChange}
        />
        <div className="columns">
          <ModelField value={model ?? run.models[0]} onChange={setModel} />
          <NumberField min={0} label="Seed" placeholder={String(run.seed)} value={seed} onChange={setSeed} />
        </div>
      </Fold>
    </Form>
  );
}
