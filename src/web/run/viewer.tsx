import { Eye } from "lucide-react";
import { type ReactNode, useState } from "react";
import type { Board } from "../../core/board.js";
import { changeQuery, describeQuery, useQueryString } from "../parts/address.js";
import { type FieldChoice, SelectField } from "../parts/fields.js";

type Query = Parameters<typeof describeQuery>[0];

export interface Viewer {
  /** Whose view the page shows. Without one, nothing is hidden. */
  readonly actor?: string;
  /** A route of the run. Every request goes through here, so that the server answers it from the actor's view. */
  route(path?: string, query?: Query): string;
  /** A page of the run, in the same view. */
  page(path?: string, query?: Query): string;
}

export function useViewer(id: string): Viewer {
  const actor = useQueryString().as || undefined;
  return {
    actor,
    route: (path = "", query = {}) => `/runs/${id}${path}${describeQuery({ ...query, actor })}`,
    page: (path = "", query = {}) => `/runs/${id}${path}${describeQuery({ as: actor, ...query })}`,
  };
}

export function SeeEverything(): ReactNode {
  return (
    <button type="button" className="button" onClick={() => changeQuery({ as: null })}>
      <Eye /> See everything
    </button>
  );
}

/** It keeps the last seats while another view loads, and with them the focus. */
export function SeeAs(props: { actor?: string; seats?: Board["seats"]; children?: ReactNode }): ReactNode {
  const { actor = "", children } = props;
  const [seats, setSeats] = useState(props.seats);
  if (props.seats && props.seats !== seats) setSeats(props.seats);
  const names = [...new Set([...(seats ?? []).map(({ name }) => name), actor])].filter((name) => name !== "");
  if (names.length === 0) return null;
  return (
    <div className={actor ? "see-as narrowed" : "see-as"}>
      <SelectField
        label="See as"
        choices={[["", "Everyone, with nothing hidden"], ...names.map((name): FieldChoice => [name, name])]}
        value={actor}
        onChange={(name) => changeQuery({ as: name })}
      />
      <p className="grow" role="status">
        {actor && (
          <>
            This is all that <b>{actor}</b> could know.
          </>
        )}
      </p>
      {children}
    </div>
  );
}
