import { useMutation, useQueryClient } from "@tanstack/react-query";
import { Trash2 } from "lucide-react";
import { type ReactNode, useState } from "react";
import { useLocation } from "wouter";
import type { Deletion } from "../../app/delete/delete.js";
import { useGet } from "../api/queries.js";
import { ask } from "../api/request.js";
import { Check, Form } from "../parts/fields.js";
import { Sheet } from "../parts/sheet.js";
import { Loaded } from "../parts/states.js";

interface DeleteProps {
  readonly run: { readonly id: string; readonly title: string };
}

export function DeleteButton({ run }: DeleteProps): ReactNode {
  const [isOpen, setOpen] = useState(false);
  return (
    <>
      <button type="button" className="button icon" aria-label={`Delete ${run.title}`} onClick={() => setOpen(true)}>
        <Trash2 />
      </button>
      {isOpen && (
        <Sheet title="Delete for good?" onClose={() => setOpen(false)}>
          <Confirmation run={run} />
        </Sheet>
      )}
    </>
  );
}

/** Offers the button only once it has said what goes, and what depends on it. */
function Confirmation({ run: { id } }: DeleteProps): ReactNode {
  const [forks, setForks] = useState(false);
  const [[, navigate], queries] = [useLocation(), useQueryClient()];
  const preview = useGet<Deletion>(`/runs/${id}/deletion?forks=${forks}`);
  const deletion = useMutation({
    mutationFn: () => ask<Deletion>(`/runs/${id}?forks=${forks}`, { method: "DELETE" }),
    onSuccess({ runs }) {
      // The editor keeps a draft's scenario in this browser.
      for (const storage of [localStorage, sessionStorage]) {
        for (const key of Object.keys(storage)) if (runs.some((run) => key.includes(run))) storage.removeItem(key);
      }
      queries.removeQueries({ type: "inactive" });
      navigate("/runs", { replace: true });
      void queries.invalidateQueries({ predicate: ({ queryKey }) => String(queryKey[0]).startsWith("/runs?") });
    },
  });
  return (
    <Loaded query={preview}>
      {({ summary, dependents }) => (
        <Form posting={deletion} action="Delete for good" onSubmit={() => deletion.mutate()}>
          {summary.map((line) => (
            <p key={line}>{line}</p>
          ))}
          {(forks || dependents.some(({ relation }) => relation === "fork" || relation === "follow-up")) && (
            <Check label="Delete its forks too" checked={forks} onChange={setForks} />
          )}
          <p className="hint">This cannot be undone.</p>
        </Form>
      )}
    </Loaded>
  );
}
