import { Redo2, Undo2 } from "lucide-react";
import { type ReactNode, useEffect, useState } from "react";
import { flushSync } from "react-dom";
import { findControl, isTextField, moveCaret } from "./places.js";
import type { History, Step } from "./saving/history.js";
import type { Session } from "./saving/session.js";

const TOAST_MILLISECONDS = 12_000;

interface UndoProps {
  readonly session: Session;
  readonly history: History;
}

/** Takes a step back or forward, and shows where it was. With `moves`, the focus goes there too. */
function travel(session: Session, way: keyof History, { moves }: { moves: boolean }): void {
  const typed = findControl(session.getState().history[way].at(-1)?.place)?.value ?? "";
  const control = findControl(flushSync(() => session.travel(way))?.place);
  if (isTextField(control)) moveCaret(control, typed);
  if (moves) control?.focus();
  else control?.scrollIntoView({ block: "nearest" });
}

function readShortcut({ key, ctrlKey, metaKey, shiftKey, altKey }: KeyboardEvent): keyof History | undefined {
  if (altKey || !(ctrlKey || metaKey)) return undefined;
  if (key.toLowerCase() === "z") return shiftKey ? "redo" : "undo";
  return ctrlKey && key === "y" ? "redo" : undefined;
}

export function UndoButtons({ session, history }: UndoProps): ReactNode {
  useEffect(() => {
    function listen(event: KeyboardEvent): void {
      const way = readShortcut(event);
      // The fields that are not part of the scenario keep the browser's own undo.
      if (!way || (event.target as Element).closest?.("dialog, .side input")) return;
      event.preventDefault();
      travel(session, way, { moves: true });
    }
    addEventListener("keydown", listen);
    return () => removeEventListener("keydown", listen);
  }, [session]);
  return (["undo", "redo"] as const).map((way) => (
    <button
      key={way}
      type="button"
      className="button quiet"
      aria-disabled={history[way].length === 0}
      onClick={() => travel(session, way, { moves: false })}
    >
      {way === "undo" ? <Undo2 /> : <Redo2 />} {way === "undo" ? "Undo" : "Redo"}
    </button>
  ));
}

/** Says for a while what the last edit did, if it did more than can be seen. */
export function UndoToast({ session, history }: UndoProps): ReactNode {
  const last = history.undo.at(-1);
  const [told] = useState(() => new WeakSet<Step>(history.undo));
  const [shown, setShown] = useState<Step>();
  useEffect(() => {
    if (!last || told.has(last)) return;
    told.add(last);
    setShown(last);
    const timer = setTimeout(() => setShown(undefined), TOAST_MILLISECONDS);
    return () => {
      clearTimeout(timer);
      setShown(undefined);
    };
  }, [last, told]);
  return (
    <div role="status">
      {shown?.words && (
        <p className="toast">
          {shown.words}
          <button type="button" onClick={() => travel(session, "undo", { moves: true })}>
            Undo that
          </button>
        </p>
      )}
    </div>
  );
}
