import { type ReactNode, useEffect, useRef, useState } from "react";
import type { ShownReading } from "../../app/seat.js";
import type { Confirmation, SeatCue } from "../../app/service/seats.js";
import type { Papers } from "../../core/board.js";
import { LONGEST_ENTRY, type MenuChoice } from "../../core/person.js";
import { findLatestError } from "../api/latest-error.js";
import { usePost } from "../api/queries.js";
import { Check, Form, TextField } from "../parts/fields.js";
import { Fold } from "../parts/fold.js";
import { useKept } from "../parts/kept.js";
import { Prose } from "../parts/prose.js";
import { useSeen } from "../parts/seen.js";
import { Aids } from "./aids.js";
import { CueLines } from "./cue-lines.js";
import { useSuggestion } from "./suggestion.js";

/** What the bar at the foot of a phone's screen covers, with a margin. */
const BAR_PIXELS = 90;

interface ComposerProps {
  readonly run: string;
  readonly actor: string;
  readonly cue: SeatCue;
  readonly token: string;
  readonly papers: Papers;
  /** Hears of each move, with its reading if the person was not asked to confirm it. */
  onMove(unconfirmed?: string): void;
}

function needsNoConfirming(reading?: ShownReading): reading is ShownReading {
  return reading?.harmless === true && !reading.guessed;
}

/** A person says what they like, sees the move that it was read as, and confirms it if it binds them or is in doubt. */
export function Composer({ run, actor, cue, token, papers, onMove }: ComposerProps): ReactNode {
  const { step, question, background, menu, help, answers = [] } = cue;
  const [text = "", setText] = useKept<string>(`entry.${run}.${actor}.${step}`);
  const [suggestion, forgetSuggestion] = useSuggestion(run);
  const [picked, setPicked] = useState<string>();
  const move = usePost<Confirmation>(
    "/seat/moves",
    () => {
      setText(undefined);
      forgetSuggestion();
    },
    token,
  );
  const read = usePost<{ step: string; text: string; detailed: true }, ShownReading[]>(
    "/seat/readings",
    ([first], sent) => {
      setPicked(first?.guessed ? undefined : first?.words);
      if (!needsNoConfirming(first)) return;
      onMove(first.words);
      move.mutate({ step, text: sent.text, words: first.words });
    },
    token,
  );
  const isStale = move.error?.code === "run.stale-reading";
  const isCurrent = read.variables?.text === text;
  const readings = isCurrent && !isStale && !needsNoConfirming(read.data?.[0]) ? read.data : undefined;
  const isSeen = useSeen(JSON.stringify([text, readings]));
  const isBusy = read.isPending || move.isPending || move.isSuccess;

  const card = useRef<HTMLElement>(null);
  useEffect(() => {
    if (!card.current) return;
    const fits = card.current.offsetHeight < innerHeight - BAR_PIXELS;
    card.current.scrollIntoView({ block: fits ? "end" : "start" });
    // A phone's keyboard would cover what was just said.
    if (matchMedia("(pointer: fine)").matches) card.current.querySelector("textarea")?.focus({ preventScroll: true });
  }, []);
  useEffect(() => {
    if (readings) card.current?.querySelector(".actions")?.scrollIntoView({ block: "nearest" });
  }, [readings]);

  function write(entry: string): void {
    setText(entry.slice(0, LONGEST_ENTRY));
    read.reset();
    card.current?.querySelector("textarea")?.focus();
  }

  function choose({ kind, words }: MenuChoice): void {
    const before = kind === "action" ? text.replace(/\. $/, ";") : text;
    write(`${before} ${words}. `.trimStart());
  }

  function say(entry: string): void {
    if (isBusy) return;
    setText(entry);
    move.reset();
    read.mutate({ step, text: entry, detailed: true });
  }

  function confirm(): void {
    onMove();
    move.mutate({ step, text, words: picked });
  }

  // What follows a menu's last choice says what is on the table, so it is needed before the entry.
  const choices = menu.findLastIndex((line) => typeof line !== "string") + 1;
  const shortcuts = answers.map((answer) => (
    <button key={answer} type="button" className="button" onClick={() => say(answer)}>
      {answer}
    </button>
  ));
  const reword = (
    <button type="button" className="button" onClick={() => write(text)}>
      Reword it
    </button>
  );
  return (
    <section ref={card} className="card composer" aria-label="Your turn">
      <Form
        posting={{ isPending: isBusy, error: isCurrent ? findLatestError(move, read) : move.error }}
        action={readings ? "Confirm" : "Say it"}
        blocked={readings && !(isSeen && picked)}
        beside={readings ? reword : shortcuts}
        onSubmit={() => (readings ? confirm() : say(text))}
      >
        <h2>{question}</h2>
        <CueLines lines={menu.slice(choices)} onChoose={choose} />
        {suggestion && (
          <div className="menu">
            <button type="button" onClick={() => write(suggestion)}>
              <small>Use the coach's words</small> <bdi>{suggestion}</bdi>
            </button>
          </div>
        )}
        <TextField
          required
          rows={2}
          className="serif"
          maxLength={LONGEST_ENTRY}
          label="What do you say?"
          hint={!readings && "You confirm anything that would bind you."}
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
      <Aids {...{ run, actor, cue, token, papers }} />
      <CueLines lines={menu.slice(0, choices)} onChoose={choose} />
      <div className="folds">
        {background.length > 0 && (
          <Fold summary="How things stand">
            <CueLines lines={background} onChoose={choose} />
          </Fold>
        )}
        <Fold summary="What you can say">
          <Prose lines={help} />
        </Fold>
      </div>
    </section>
  );
}
