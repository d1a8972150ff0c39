import type { ActContext } from "../core/protocol.js";
import type { Voice } from "../core/voice.js";
import { findFaults, type Standard } from "./check.js";
import type { Fault } from "./events.js";
import { findLeaks } from "./leaks-by-meaning.js";
import { contentWords, splitWords } from "./text.js";

export const FAULT_REASONS: Record<Fault, string> = {
  empty: "It was empty.",
  garbled: "It was not plain speech.",
  "off-move": "It did not say your moves.",
  repeat: "It repeated what has been said. Say something new, or pass in a few words.",
  secret: "It gave away a secret, a limit or a private document of yours. Make your case without it.",
  language: "It was not in the meeting's language.",
  invented: "It gave a figure or a name that you were not given.",
  misquote: "It put in quotation marks words that are in no document and that nobody said.",
};

/** `whole` is the speech with any other words that its listeners will read. All of them are checked for secrets, by meaning too. */
export async function checkFreeSpeech(
  speech: string,
  whole: string,
  standard: Standard,
  { voice, off, silent }: ActContext & { voice: Voice },
): Promise<Fault[]> {
  // "No." is a whole speech, and is often repeated. A speech with no word in it is none.
  const isShort = contentWords(speech).size < 6 && splitWords(speech).length > 0;
  const found = silent ? [] : findFaults(speech, standard);
  const faults = found.filter(
    (fault) => fault === "empty" || (fault !== "secret" && !isShort && !off?.includes("checks")),
  );
  return (await findLeaks([whole], standard, voice)).length > 0 ? [...faults, "secret"] : faults;
}
