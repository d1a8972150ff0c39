import { type ReactNode, useState } from "react";
import type { Negotiation } from "../../core/negotiation.js";
import { type Refreshing, useGet } from "../api/queries.js";
import { Avatar } from "../parts/avatar.js";
import { Empty, Loaded } from "../parts/states.js";
import { Course } from "./course.js";
import { Drafts } from "./drafts.js";
import { Leanings } from "./leanings.js";

export function NegotiationTab({ route, refreshing }: { route: string; refreshing: Refreshing }): ReactNode {
  const query = useGet<Negotiation>(route, refreshing);
  return (
    <Loaded query={query}>
      {({ actors, topics, leanings, drafts }) =>
        topics.length === 0 ? (
          <Empty title="Nobody has taken a position yet.">Offers and drafts appear here as they are made.</Empty>
        ) : (
          <div className="split negotiation">
            <Drafts drafts={drafts} />
            <div className="stack loose">
              <Offers actors={actors} topics={topics} />
              <Leanings actors={actors} leanings={leanings} />
            </div>
          </div>
        )
      }
    </Loaded>
  );
}

function Offers({ actors, topics }: Pick<Negotiation, "actors" | "topics">): ReactNode {
  const [picked, setPicked] = useState<string>();
  return (
    <section className="stack" aria-label="How the offers moved">
      <div>
        <h2>How the offers moved</h2>
        <p className="hint">Each line follows what one actor has backed aloud. Choose a name to pick out their line.</p>
      </div>
      <div className="legend">
        {actors.map((name) => (
          <button
            key={name}
            type="button"
            aria-pressed={name === picked}
            onClick={() => setPicked(name === picked ? undefined : name)}
          >
            <Avatar name={name} /> <bdi>{name}</bdi>
          </button>
        ))}
        <small>
          <i /> On the table
        </small>
      </div>
      {topics.map((topic) => (
        <Course key={topic.id} topic={topic} actors={actors} picked={picked} />
      ))}
    </section>
  );
}
