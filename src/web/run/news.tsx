import { GitFork, Newspaper } from "lucide-react";
import type { ReactNode } from "react";
import type { RunDetail } from "../../app/service/runs.js";
import type { TypedNews } from "../../lab/fork/news.js";
import { useGet, usePost } from "../api/queries.js";
import { changeQuery } from "../parts/address.js";
import { Checks, type FieldChoice, Form, SelectField, TextField } from "../parts/fields.js";
import { Fold } from "../parts/fold.js";
import { useKept } from "../parts/kept.js";
import { Sheet } from "../parts/sheet.js";
import { Notice } from "../parts/states.js";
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

/** News that has been typed for a run. Its forks share it, so news that comes too late can go to one. */
export function useUnsentNews(id: string): [TypedNews, (news: TypedNews | undefined) => void] {
  const [news = {}, setNews] = useKept<TypedNews>(`news.${id}`);
  return [news, setNews];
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
        choices={[["{}", "Whatever is being decided"], ...topics.flatMap(listSides)]}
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
  const [news, setNews] = useUnsentNews(run.id);
  const post = usePost<{ text?: string }>(`/runs/${run.id}/injects`, () => setNews(undefined));
  const close = (): void => changeQuery({ news: null });
  const { inject: text, ...about } = news;
  const resume = usePost<object>(`/runs/${run.id}/resume`, close);
  const isPaused = run.pause?.code === "run.interrupted";
  const isLate = ["run.too-late", "input.run-finished"].includes(post.error?.code ?? "");
  return (
    <Sheet title="Inject news" onClose={close}>
      {post.isSuccess ? (
        <Form
          posting={resume}
          action={isPaused ? "Resume the run" : "Back to the table"}
          onSubmit={() => (isPaused ? resume.mutate({}) : close())}
        >
          <p role="status">The news is sent. The actors hear it before their next step.</p>
          <blockquote>{post.variables.text}</blockquote>
        </Form>
      ) : (
        <Form
          posting={post}
          action="Send the news"
          beside={isLate && <ForkButton words="Take it to a fork" />}
          onSubmit={() => post.mutate({ text, ...about })}
        >
          <NewsFields required run={run} news={news} onChange={setNews} />
        </Form>
      )}
    </Sheet>
  );
}

function ForkButton({ words }: { words: string }): ReactNode {
  return (
    <button type="button" className="button" onClick={() => changeQuery({ news: null, fork: "1" })}>
      <GitFork /> {words}
    </button>
  );
}

/** What the server holds for the run, until the run takes it up. */
export function Unheard({ run: { status }, texts }: { run: RunDetail; texts: readonly string[] }): ReactNode {
  if (texts.length === 0) return null;
  const title = {
    running: "Sent. It arrives before the next step.",
    paused: "Sent. It arrives when the run goes on.",
    failed: "Sent. It arrives when the run goes on.",
    finished: "This came after the last step, so nobody heard it.",
  }[status];
  return (
    <section className="unheard" aria-label="Not heard yet">
      <Notice Icon={Newspaper} tone={status === "finished" ? "unsure" : undefined} title={title}>
        {texts.map((text, at) => (
          <p key={at}>{text}</p>
        ))}
        {status === "finished" && <ForkButton words="Fork the run" />}
      </Notice>
    </section>
  );
}
