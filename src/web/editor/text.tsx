import { type ReactNode, useRef } from "react";
import type { RequestProblem } from "../api/request.js";
import { TextField } from "../parts/fields.js";
import { findPlace } from "./places.js";
import { creditTyping, type FindView } from "./reading.js";
import type { Session } from "./saving/session.js";

interface TextProps {
  readonly session: Session;
  readonly text: string;
  readonly problems: readonly RequestProblem[];
  readonly findView: FindView;
  onType(): void;
}

export function ScenarioText({ session, text, problems, findView, onType }: TextProps): ReactNode {
  /** What has been typed since anything else last changed the text. */
  const typing = useRef<{ from: string; to: string }>(undefined);
  function type(to: string): void {
    typing.current = { from: typing.current?.to === text ? typing.current.from : text, to };
    onType();
    session.edit((content) => ({ ...content, text: to }), { place: findPlace(), isTyping: true });
  }
  /** Only when the field is left, so that the text never changes under the caret. */
  function credit(): void {
    const { from = "", to } = typing.current ?? {};
    typing.current = undefined;
    if (to === text)
      session.edit((content) => ({ ...content, text: creditTyping(from, to, findView) }), { isFollowUp: true });
  }
  return (
    <TextField
      bare
      rows={24}
      dir="ltr"
      spellCheck={false}
      autoCapitalize="off"
      className="code"
      label="The scenario, as YAML"
      value={text}
      onChange={type}
      onBlur={credit}
      error={problems.map(({ line, cause, fix }) => `Line ${line}: ${cause} ${fix}`).join("\n")}
    />
  );
}

export function selectLine(line: number): void {
  const field = document.querySelector<HTMLTextAreaElement>(".editing textarea.code");
  if (!field) return;
  const lines = field.value.split("\n");
  const end = lines.slice(0, line).join("\n").length;
  // A browser scrolls only to a caret, and only when the field takes the focus.
  field.setSelectionRange(end, end);
  field.focus();
  field.setSelectionRange(end - (lines[line - 1]?.length ?? 0), end);
}
