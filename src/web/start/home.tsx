import { ArrowRight, FileSearch, Users } from "lucide-react";
import type { ReactNode } from "react";
import { Link } from "wouter";
import type { RunEstimate } from "../../app/estimate.js";
import type { ExampleScenario } from "../../app/service/scenarios.js";
import { useGet, useModels } from "../api/queries.js";
import { RecentWork } from "../library/library.js";
import { Avatar, buildCast, Cast } from "../parts/avatar.js";
import { Page } from "../parts/frame.js";
import { Loaded } from "../parts/states.js";
import { capitalised, count, describeCost, describeWait } from "../parts/words.js";
import { MeetingForm } from "../prepare/meeting.js";
import { CASES, Cases } from "./cases.js";

const FACES = 6;

export function HomePage(): ReactNode {
  const models = useModels();
  const model = models.data?.[0];
  const examples = useGet<ExampleScenario[]>("/scenarios", { staleTime: Infinity });
  const wait = (estimate?: RunEstimate, part = ""): string =>
    estimate
      ? `${capitalised(describeWait(estimate.seconds))}${part} · ${describeCost(estimate.cost)}`
      : model
        ? "Needs a model"
        : "";
  return (
    <div className="home">
      <Page
        title="What meeting is coming?"
        lead="Hear the objections first. AI stakeholders rehearse it, and you get two pages on what to propose, what to settle for and when to walk away."
      >
        <div className="split">
          <Loaded query={models}>{(all) => <MeetingForm models={all} />}</Loaded>
          <div className="doors">
            <Door
              href="/challenge"
              icon={<FileSearch />}
              title="Challenge a document"
              wait={wait(model?.estimates?.deliberation)}
            >
              Independent readers attack a plan or a question. You get a memo that answers each objection, or leaves it
              open.
            </Door>
            <Door
              href="/rehearse"
              icon={<Users />}
              title="Rehearse a decision"
              wait={wait(model?.estimates?.conference, " after the draft")}
            >
              Describe it in a paragraph. Correct the cast, then watch them argue and bargain, or take a seat yourself.
            </Door>
          </div>
        </div>

        <RecentWork />
        {examples.data && <Cases examples={examples.data} />}
        <section>
          <h2>Examples</h2>
          <Loaded query={examples}>
            {(all) => (
              <ul className="examples">
                {all
                  .filter(({ name }) => !(name in CASES))
                  .map((example) => (
                    <ExampleCard key={example.name} {...example} />
                  ))}
              </ul>
            )}
          </Loaded>
        </section>
      </Page>
    </div>
  );
}

function Door(props: { href: string; icon: ReactNode; title: string; wait: string; children: ReactNode }): ReactNode {
  return (
    <Link href={props.href} className="card door">
      <span className="emblem">{props.icon}</span>
      <h2>{props.title}</h2>
      <p>{props.children}</p>
      <span className="row spread">
        <small>{props.wait}</small> <ArrowRight />
      </span>
    </Link>
  );
}

function ExampleCard({ name, title, protocol, situation, actors }: ExampleScenario): ReactNode {
  return (
    <li>
      <Link href={`/examples/${name}`} className="card example">
        <h3>{title}</h3>
        <p>{situation}</p>
        <span className="row spread">
          <Cast value={buildCast(actors)}>
            <span className="faces">
              {actors.slice(0, FACES).map((actor) => (
                <Avatar key={actor} name={actor} />
              ))}
            </span>
          </Cast>
          <small>
            {capitalised(protocol)} · {count(actors.length, "actor")}
          </small>
        </span>
      </Link>
    </li>
  );
}
