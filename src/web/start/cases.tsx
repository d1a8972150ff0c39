import { ArrowRight } from "lucide-react";
import type { ReactNode } from "react";
import { Link } from "wouter";
import type { ExampleScenario } from "../../app/service/scenarios.js";

/** The bundled cases to practise on, the easiest first, each with what it teaches. */
export const CASES: Readonly<Record<string, string>> = {
  salary: "Two people and three terms. Anchor, keep quiet, and find the one trade.",
  roastery: "Five terms with a patient supplier. Two trades are hidden among them.",
  coalition: "Four parties and five questions, where a small party can be left out.",
};

export function Cases({ examples }: { examples: readonly ExampleScenario[] }): ReactNode {
  const cases = Object.keys(CASES).flatMap((name) => examples.find((each) => each.name === name) ?? []);
  return (
    <section>
      <div className="row spread">
        <h2>Practise with a coach</h2>
        <Link href="/classes">Classes</Link>
      </div>
      <ul className="examples">
        {cases.map(({ name, title, actors }) => (
          <li key={name}>
            <Link href={`/practise/${name}`} className="card example">
              <h3>{title}</h3>
              <p>{CASES[name]}</p>
              <span className="row spread">
                <small>Take the seat of {actors[0]}</small> <ArrowRight />
              </span>
            </Link>
          </li>
        ))}
      </ul>
    </section>
  );
}
