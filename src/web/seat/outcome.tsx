import type { ReactNode } from "react";
import type { Coaching, SeatOutcome } from "../../core/coaching.js";
import { capitalised, percent } from "../parts/words.js";

/** How much of what was possible a person won. */
export function Won({ outcome: { deal, share } }: { outcome: SeatOutcome }): ReactNode {
  return (
    <span className="won">
      <b>{deal === null ? "No deal" : share === null ? "A deal" : percent(share)}</b>
      {share !== null && <progress aria-hidden value={share} />}
    </span>
  );
}

function Try({ name, outcome }: { name: string; outcome: SeatOutcome }): ReactNode {
  const { deal, worth, walkAway, best } = outcome;
  const figures = Object.entries({ "Worth to you": worth, "Your fallback": walkAway, "Best possible": best });
  return (
    <section className="card stack tight try" aria-label={name}>
      <h3 className="kicker">{name}</h3>
      <Won outcome={outcome} />
      {deal !== null && <p>{capitalised(deal)}</p>}
      <dl className="figures">
        {figures.map(
          ([label, value]) =>
            value !== null && (
              <div key={label}>
                <dt>{label}</dt>
                <dd>{value.toLocaleString("en")}</dd>
              </div>
            ),
        )}
      </dl>
    </section>
  );
}

/** The outcome against what was possible, beside the earlier one if this was another try. */
export function Tries({ coaching: { outcome, earlier } }: { coaching: Coaching }): ReactNode {
  if (!earlier) return <Try name="Of what was possible" outcome={outcome} />;
  return (
    <div className="stack">
      <h2>You tried again from turn {earlier.turn}</h2>
      <div className="columns pair">
        <Try name="Before" outcome={earlier.outcome} />
        <Try name="Now" outcome={outcome} />
      </div>
    </div>
  );
}
