import { useQueryClient } from "@tanstack/react-query";
import { Pencil } from "lucide-react";
import { type ReactNode, useEffect, useRef, useState } from "react";
import { usePost } from "../api/queries.js";
import { Form, TextField } from "../parts/fields.js";
import { useKept } from "../parts/kept.js";

interface RenameProps {
  readonly name: string;
  /** The route that takes the new name. */
  readonly path: string;
}

/** Opens a field under its row. What is typed there outlasts a reload, until it is sent or given up. */
export function RenameButton({ name, path }: RenameProps): ReactNode {
  const [typed, setTyped] = useKept<string>(`name.${path}`);
  const [asked, setAsked] = useState(false);
  const [button, place] = [useRef<HTMLButtonElement>(null), useRef<HTMLDivElement>(null)];
  const queries = useQueryClient();
  function close(): void {
    setTyped(undefined);
    setAsked(false);
    button.current?.focus();
  }
  const rename = usePost<{ name: string }>(path, async () => {
    await queries.invalidateQueries({ queryKey: ["/library"] });
    close();
  });
  useEffect(() => {
    if (asked) place.current?.querySelector("input")?.select();
  }, [asked, place]);
  return (
    <>
      <button
        ref={button}
        type="button"
        className="button icon"
        aria-label={`Rename ${name}`}
        aria-expanded={typed !== undefined}
        title="Rename"
        onClick={() => {
          setTyped(typed ?? name);
          setAsked(true);
        }}
      >
        <Pencil />
      </button>
      {typed !== undefined && (
        <div ref={place} className="renaming">
          <Form
            posting={rename}
            action="Rename"
            beside={
              <button type="button" className="button quiet" onClick={close}>
                Cancel
              </button>
            }
            onSubmit={() => rename.mutate({ name: typed })}
          >
            <TextField
              required
              maxLength={200}
              label="New name"
              hint="No actor and no person in a seat is told it."
              value={typed}
              onChange={setTyped}
              onKeyDown={({ key }: { key: string }) => key === "Escape" && close()}
            />
          </Form>
        </div>
      )}
    </>
  );
}
