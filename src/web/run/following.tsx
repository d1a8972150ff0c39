import { ArrowDown } from "lucide-react";
import { type ReactNode, useEffect, useRef, useState } from "react";

const NEAR = 80;

const toEnd = (): void => scrollTo(0, document.documentElement.scrollHeight);

/** Keeps the end of a growing page in sight, until the reader scrolls up. */
export function Following({ active }: { active: boolean }): ReactNode {
  const [away, setAway] = useState(false);
  const follows = useRef(active);
  useEffect(() => {
    if (!active) {
      // The last lines arrive together with the end of the run.
      if (follows.current) toEnd();
      follows.current = false;
      return;
    }
    let last = scrollY;
    function look(): void {
      const below = document.documentElement.scrollHeight - innerHeight - scrollY;
      follows.current = below < NEAR || (follows.current && scrollY >= last);
      last = scrollY;
      setAway(!follows.current && below > innerHeight / 2);
    }
    const growth = new ResizeObserver(() => follows.current && toEnd());
    growth.observe(document.body);
    addEventListener("scroll", look, { passive: true });
    return () => {
      growth.disconnect();
      removeEventListener("scroll", look);
    };
  }, [active]);
  if (!active || !away) return null;
  return (
    <button type="button" className="button latest" onClick={toEnd}>
      <ArrowDown /> Latest
    </button>
  );
}
