import { type ReactNode, useState } from "react";
import type { RunDetail } from "../../app/service/runs.js";
import type { TypedNews } from "../../lab/fork/news.js";
import { useGet, usePost } from "../api/queries.js";
import { changeQuery } from "../parts/address.js";
import { Checks, type FieldChoice, Form, SelectField, TextField } from "../parts/fields.js";
import { Fold } from "../parts/fold.js";
import { Sheet } from "../parts/sheet.js";
import { list } from "../parts/words.js";

/** A range has too many values to offer them all. */
const MOST_OPTIONS = 20;

function listSides({ id: topic, question, options }: RunDetail["topics"][number]): FieldChoice[] {
  const all = Object.entries(options);
  const stride = Math.ceil(all.length / MOST_OPTIONS);
  const offered = all.filter((_, at) => at % stride === 0 || at === all.length - 1);
  return [
    [JSON.stringify({ topic }), question],
    ...offered.flatMap(([id, words]): FieldChoice[] => [
      [JSON.stringify({ topic, for: id }), `\u2003For: ${words}`],
      [JSON.stringify({ topic, against: id }), `\u2003Against: ${words}`],
    ]),
  ];
}

interface NewsProps {
  readonly run: RunDetail;
  readonly news: TypedNews;
  readonly required?: boolean;
  onChange(news: TypedNews): void;
}

export function NewsFields({ run, news, required, onChange }: NewsProps): ReactNode {
  const { inject = "", to = [], ...side } = news;
  // The options may have been derived since the page was opened.
  const { topics, actors } = useGet<RunDetail>(`/runs/${run.id}`).data ?? run;
  return (
    <>
      <TextField
        rows={3}
        className="serif"
        maxLength={2000}
        label="The news"
        placeholder="A rival has made an offer."
        required={required}
        value={inject}
        onChange={(text) => onChange({ ...news, inject: text })}
      />
      <SelectField
        label="It bears on"
        hint={run.baseline ? "With no model, only news that takes a side moves anyone." : undefined}
        choices={[["{}", "The topic under discussion"], ...topics.flatMap(listSides)]}
        value={JSON.stringify(side)}
        onChange={(next) => onChange({ inject, to: news.to, ...JSON.parse(next) })}
      />
      <Fold summary={`Heard by ${to.length > 0 ? list(to) : "everyone"}`}>
        <Checks
          legend="Tell only"
          choices={actors.map((name) => [name, name])}
          value={to}
          onChange={(names) => onChange({ ...news, to: names.length > 0 ? names : undefined })}
        />
      </Fold>
    </>
  );
}

export function NewsSheet({ run }: { run: RunDetail }): ReactNode {
  const [news, setNews] = useState<TypedNews>({});
  const post = usePost<object>(`/runs/${run.id}/injects`);
  const close = (): void => changeQuery({ news: null });
  const { inject: text, ...about } = news;
  const resume = usePost<object>(`/runs/${run.id}/resume`, close);
  const isPaused = run.pause?.code === "run.interrupted";
  return (
    <Sheet title="Inject news" onClose={close}>
      {post.isSuccess ? (
        <Form
          posting={resume}
          action={isPaused ? "Resume the run" : "Back to the table"}
          onSubmit={() => (isPaused ? resume.mutate({}) : close())}
        >
          <p role="status">The news is sent. The actors hear it before their next step.</p>
          <blockquote>{text}</blockquote>
        </Form>
      ) : (
        <Form posting={post} action="Send the news" onSubmit={() => post.mutate({ text, ...about })}>
          <NewsFields required run={run} news={news} onChange={setNews} />
        </Form>
      )}
    </Sheet>
  );
}
