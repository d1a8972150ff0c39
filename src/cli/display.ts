import { styleText } from "node:util";
import { createLogUpdate } from "log-update";
import wrapAnsi from "wrap-ansi";
import type { OnProgress } from "../core/model.js";
import { NO_USAGE } from "../core/usage.js";
import type { Beginning, Line, Watcher } from "../core/watcher.js";
import { describeUsage, plain } from "./text.js";

export interface Display extends Watcher {
  /** Leaves the screen alone until the work is done. */
  aside<T>(work: () => Promise<T>): Promise<T>;
  /** Removes whatever is provisional, and shows nothing more. */
  close(): void;
}

export type Screen = NodeJS.WritableStream & Partial<Pick<NodeJS.WriteStream, "isTTY" | "columns" | "hasColors">>;

type Style = Parameters<typeof styleText>[0];
type ProgressDisplay = Parameters<OnProgress>[0];

const SPEAKER_COLOURS = ["yellow", "cyan", "green", "magenta", "blue", "red"] as const;
const WIDEST = 100;
const MILLISECONDS_A_FRAME = 80;

export function openDisplay(screen: Screen): Display {
  return screen.isTTY && process.env.TERM !== "dumb" ? openTerminalDisplay(screen) : openPipeDisplay(screen);
}

function describeBeginning({ id, title, models, baseline, seed, resumed }: Beginning): Line[] {
  const players = baseline ? "a baseline with no model, in template wording" : models.join(", ");
  return [
    { kind: "heading", text: title },
    { kind: "note", text: `${resumed ? "Resuming run" : "Run"} ${id}, seed ${seed}: ${players}.` },
  ];
}

function computePercent({ done, total }: ProgressDisplay): number | undefined {
  return done === undefined || !total ? undefined : Math.floor((100 * done) / total);
}

function describeProgress(progress: ProgressDisplay): string {
  const percent = computePercent(progress);
  return plain(percent === undefined ? progress.task : `${progress.task}: ${percent}%`);
}

/** For a file or a pipe, where nothing can be taken back: only checked speech, a line each. */
function openPipeDisplay(screen: Screen): Display {
  let usage = NO_USAGE;
  let reported = "";

  function show(line: Line): void {
    if (line.kind === "heading" && usage.requests > 0) screen.write(`  So far: ${describeUsage(usage)}.\n`);
    const text = plain(line.text);
    if (line.kind === "speech") screen.write(`${plain(line.actor)}${line.aside ? ` (${line.aside})` : ""}: ${text}\n`);
    else screen.write({ heading: `\n== ${text}\n`, subheading: `-- ${text}\n`, note: `  ${text}\n` }[line.kind]);
  }

  return {
    begin: (run) => describeBeginning(run).forEach(show),
    event: (lines) => lines.forEach(show),
    text() {},
    usage(total) {
      usage = total;
    },
    progress(progress) {
      const tenth = `${progress.task} ${Math.floor((computePercent(progress) ?? 0) / 10)}`;
      if (tenth !== reported) screen.write(`  ${describeProgress(progress)}\n`);
      reported = tenth;
    },
    aside: (work) => work(),
    close() {},
  };
}

/** Unchecked speech and the status line are redrawn below the settled lines, so that they can be taken back. */
function openTerminalDisplay(screen: Screen): Display {
  const redraw = createLogUpdate(screen, { showCursor: true });
  const drafts = new Map<string, string>();
  const speakers: string[] = [];
  const began = Date.now();
  let stage = "Preparing";
  let task: string | undefined;
  let usage = NO_USAGE;
  let drawnAt = 0;
  let closed = false;
  let waiting = false;
  const ticker = setInterval(draw, 250).unref();

  const applyStyle = (style: Style, text: string): string =>
    screen.hasColors?.() ? styleText(style, text, { validateStream: false }) : text;

  function wrap(text: string, indent = ""): string {
    const width = Math.max(Math.min(screen.columns || 80, WIDEST) - indent.length - 1, 10);
    return wrapAnsi(plain(text), width, { hard: true }).replace(/^/gm, indent);
  }

  function render(line: Line): string {
    if (line.kind === "heading") return `\n${applyStyle(["bold", "underline"], wrap(line.text))}`;
    if (line.kind === "subheading") return `\n${applyStyle("bold", wrap(line.text))}`;
    if (line.kind !== "speech") return applyStyle("dim", wrap(line.text, "  "));
    if (!speakers.includes(line.actor)) speakers.push(line.actor);
    const colour = SPEAKER_COLOURS[speakers.indexOf(line.actor) % SPEAKER_COLOURS.length] ?? "cyan";
    const aside = line.aside ? applyStyle("dim", ` (${line.aside})`) : "";
    return `\n${applyStyle(["bold", colour], plain(line.actor))}${aside}\n${wrap(line.text, "  ")}`;
  }

  function draw(): void {
    if (closed || waiting || Date.now() - drawnAt < MILLISECONDS_A_FRAME) return;
    drawnAt = Date.now();
    const seconds = Math.floor((drawnAt - began) / 1000);
    const clock = `${Math.floor(seconds / 60)}:${String(seconds % 60).padStart(2, "0")}`;
    const status = [task ?? stage, clock, ...(usage.requests > 0 ? [describeUsage(usage)] : [])].join(" · ");
    const speeches = [...drafts].map(([actor, text]) => render({ kind: "speech", actor, text }));
    redraw([...speeches, "", applyStyle("dim", wrap(status))].join("\n"));
  }

  function settle(lines: readonly Line[]): void {
    if (closed || lines.length === 0) return;
    redraw.clear();
    screen.write(`${lines.map(render).join("\n")}\n`);
  }

  return {
    begin: (run) => settle(describeBeginning(run)),
    event(lines, reached) {
      stage = reached;
      task = undefined;
      drafts.clear();
      settle(lines);
      draw();
    },
    text(actor, text) {
      task = undefined;
      drafts.set(actor, text);
      draw();
    },
    usage(total) {
      task = undefined;
      usage = total;
    },
    progress(progress) {
      task = describeProgress(progress);
      // Work of unknown length may block the event loop and freeze the status line, so it gets a line of its own.
      if (computePercent(progress) === undefined) settle([{ kind: "note", text: task }]);
      draw();
    },
    aside(work) {
      waiting = true;
      redraw.clear();
      return work().finally(() => {
        waiting = false;
      });
    },
    close() {
      closed = true;
      clearInterval(ticker);
      redraw.clear();
    },
  };
}
