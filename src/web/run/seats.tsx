import type { ReactNode } from "react";
import type { RunDetail } from "../../app/service/runs.js";
import { useGet, usePost } from "../api/queries.js";
import { Avatar } from "../parts/avatar.js";
import { Form } from "../parts/fields.js";
import { LinkField, LocalLinksNote } from "../parts/link.js";
import { Empty, Loaded } from "../parts/states.js";

interface Seating {
  readonly seats: readonly { readonly actor: string; readonly link: string }[];
  readonly debriefed: boolean;
}

export function Seats({ run }: { run: RunDetail }): ReactNode {
  const query = useGet<Seating>(`/runs/${run.id}/seats`);
  const release = usePost<object>(`/runs/${run.id}/debriefs`, () => query.refetch());
  return (
    <Loaded query={query}>
      {({ seats, debriefed }) =>
        seats.length === 0 ? (
          <Empty title="No person has a seat in this run." />
        ) : (
          <div className="reading stack">
            <p>
              Each link shows one seat's view and nothing else. The other tabs here show every card, so leave them until
              the end if you are playing.
            </p>
            {seats.map((seat) => (
              <SeatLink key={seat.actor} {...seat} />
            ))}
            <LocalLinksNote />
            {run.traits.hasDebriefs &&
              (debriefed ? (
                <p className="hint">Each person gets their debrief when the run ends.</p>
              ) : (
                <Form
                  posting={release}
                  action="Release the debriefs"
                  beside={<small>At the end, they show what the others hid.</small>}
                  onSubmit={() => release.mutate({})}
                />
              ))}
          </div>
        )
      }
    </Loaded>
  );
}

function SeatLink({ actor, link }: Seating["seats"][number]): ReactNode {
  return (
    <section className="card stack" aria-label={actor}>
      <div className="row">
        <Avatar name={actor} />
        <h2 className="grow">{actor}</h2>
        <a className="button primary" href={link}>
          Take this seat
        </a>
      </div>
      <LinkField name={actor} link={link} />
    </section>
  );
}
