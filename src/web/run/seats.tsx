import { useMutation } from "@tanstack/react-query";
import { Check, Copy } from "lucide-react";
import type { ReactNode } from "react";
import type { RunDetail } from "../../app/service/runs.js";
import { useGet, usePost } from "../api/queries.js";
import { Avatar } from "../parts/avatar.js";
import { Form } from "../parts/fields.js";
import { Empty, Loaded } from "../parts/states.js";

interface Seating {
  readonly seats: readonly { readonly actor: string; readonly link: string }[];
  readonly debriefed: boolean;
}

export function Seats({ run }: { run: RunDetail }): ReactNode {
  const query = useGet<Seating>(`/runs/${run.id}/seats`);
  const release = usePost<object>(`/runs/${run.id}/debriefs`, () => query.refetch());
  const isLocal = ["localhost", "127.0.0.1", "[::1]"].includes(location.hostname);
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
            {isLocal && (
              <p className="hint">
                These links work only on this machine. For colleagues elsewhere, start the server with{" "}
                <code>--host</code> and a token.
              </p>
            )}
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
  const address = location.origin + link;
  const copy = useMutation({ mutationFn: () => navigator.clipboard.writeText(address) });
  return (
    <section className="card stack" aria-label={actor}>
      <div className="row">
        <Avatar name={actor} />
        <h2 className="grow">{actor}</h2>
        <a className="button primary" href={link}>
          Take this seat
        </a>
      </div>
      <div className="line">
        <input
          readOnly
          className="code"
          aria-label={`Link for ${actor}`}
          value={address}
          onFocus={({ target }) => target.select()}
        />
        {isSecureContext && (
          <button type="button" className="button" onClick={() => copy.mutate()}>
            {copy.isSuccess ? <Check /> : <Copy />} {copy.isSuccess ? "Copied" : "Copy"}
          </button>
        )}
      </div>
    </section>
  );
}
