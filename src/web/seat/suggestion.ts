import { keep, useKept } from "../parts/kept.js";

/** Carries the coach's words from a debrief to the first turn of the run that tries them. */
export function keepSuggestion(run: string, words: string): void {
  keep(`suggestion.${run}`, words);
}

export function useSuggestion(run: string): [words: string | undefined, forget: () => void] {
  const [words, setWords] = useKept<string>(`suggestion.${run}`);
  return [words, () => setWords(undefined)];
}
