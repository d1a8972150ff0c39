import { useEffect, useState } from "react";

/** Longer than a double tap, and the same as in the terminal. */
const MILLISECONDS_TO_SEE = 500;

/** Whether `shown` has been in view long enough for a tap or a key to be an answer to it. */
export function useSeen(shown: string): boolean {
  const [seen, setSeen] = useState<string>();
  useEffect(() => {
    const timer = setTimeout(() => setSeen(shown), MILLISECONDS_TO_SEE);
    return () => {
      clearTimeout(timer);
      setSeen(undefined);
    };
  }, [shown]);
  return seen === shown;
}
