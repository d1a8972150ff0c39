import { type ReactNode, useEffect, useRef, useState } from "react";
import type { Confirmation, SeatCue } from "../../app/service/seats.js";
import type { Papers } from "../../core/board.js";
import { formatCueLine, LONGEST_ENTRY, type MenuChoice } from "../../core/person.js";
import { usePost } from "../api/queries.js";
import { Check, Form, TextField } from "../parts/fields.js";
import { Fold } from "../parts/fold.js";
import { useKept } from "../parts/kept.js";
import { Prose } from "../parts/prose.js";
import { useSeen } from "../parts/seen.js";
import { PapersCard } from "../run/papers.js";

interface ComposerProps {
  readonly cue: SeatCue;
  readonly token: string;
  readonly papers: Papers;
}

/** A person says what they like, sees the move that it was read as, and confirms it. */
export function Composer({ cue, token, papers }: ComposerProps): ReactNode {
  const { step, question, background, menu, help, answers = [] } = cue;
  const [text = "", setText] = useKept<string>(`entry.${token.split(".")[1]}.${step}`);
  const [picked, setPicked] = useState<string>();
  const read = usePost<{ step: string; text: string; detailed: true }, { words: string; guessed: boolean }[]>(
    "/seat/readings",
    ([first]) => setPicked(first?.guessed ? undefined : first?.words),
    token,
  );
  const move = usePost<Confirmation>("/seat/moves", () => setText(undefined), token);
  const isStale = move.error?.code === "run.stale-reading";
  const isCurrent = read.variables?.text === text;
  const readings = isCurrent && !isStale ? read.data : undefined;
  const isSeen = useSeen(JSON.stringify([text, readings]));
  const card = useRef<HTMLElement>(null);
  useEffect(() => card.current?.querySelector("textarea")?.focus({ preventScroll: true }), []);
  useEffect(() => {
    if (readings) card.current?.querySelector(".actions")?.scrollIntoView({ block: "nearest" });
  }, [readings]);

  function choose({ kind, words }: MenuChoice): void {
    const before = kind === "action" ? text.replace(/\. $/, ";") : text;
    setText(`${before} ${words}. `.trimStart().slice(0, LONGEST_ENTRY));
    card.current?.querySelector("textarea")?.focus();
  }

  function readAs(entry: string): void {
    setText(entry);
    move.reset();
    read.mutate({ step, text: entry, detailed: true });
  }

  return (
    <section ref={card} className="card composer" aria-label="Your turn">
      <Form
        posting={{
          isPending: read.isPending || move.isPending || move.isSuccess,
          error: move.error ?? (isCurrent ? read.error : null),
        }}
        action={readings ? "Confirm" : "Read my move"}
        blocked={readings && !(isSeen && picked)}
        beside={
          <small>
            {readings ? "Only the move that you confirm changes minds." : "You confirm it before anyone hears it."}
          </small>
        }
        onSubmit={() => (readings ? move.mutate({ step, text, words: picked }) : readAs(text))}
      >
        <div>
          <p className="kicker">Your turn</p>
          <h2>{question}</h2>
        </div>
        <div className="menu">
          {menu.map((line, at) =>
            typeof line === "string" ? (
              <Prose key={at} lines={[line]} />
            ) : (
              <button key={at} type="button" onClick={() => choose(line)}>
                <bdi>{line.words}</bdi> {line.note && <small>{line.note}</small>}
              </button>
            ),
          )}
        </div>
        {answers.length > 0 && (
          <div className="row">
            {answers.map((answer) => (
              <button key={answer} type="button" className="button" onClick={() => readAs(answer)}>
                {answer}
              </button>
            ))}
          </div>
        )}
        <TextField
          required
          rows={2}
          className="serif"
          maxLength={LONGEST_ENTRY}
          label="What do you say?"
          value={text}
          onChange={setText}
          onKeyDown={(event) => {
            if (event.key !== "Enter" || event.shiftKey || event.nativeEvent.isComposing) return;
            event.preventDefault();
            // Enter only reads the words, so that a second one confirms nothing.
            if (!event.repeat && !readings) event.currentTarget.form?.requestSubmit();
          }}
        />
        <div aria-live="polite">
          {readings && (
            <fieldset className="well">
              <legend>{readings[0]?.guessed ? "Which do you mean?" : "Read as"}</legend>
              {readings.map(({ words }) => (
                <Check
                  key={words}
                  radio="reading"
                  label={words}
                  checked={words === picked}
                  onChange={() => setPicked(words)}
                />
              ))}
            </fieldset>
          )}
        </div>
      </Form>
      <div className="folds">
        <Fold summary="What you can say">
          <Prose lines={help} />
        </Fold>
        {background.length > 0 && (
          <Fold summary="How things stand">
            <Prose lines={background.map(formatCueLine)} />
          </Fold>
        )}
        <div className="narrow-only">
          <Fold summary="Your card">
            <PapersCard title="Only you see this" papers={papers} />
          </Fold>
        </div>
      </div>
    </section>
  );
}
