import { useMutation, useQueryClient } from "@tanstack/react-query";
import { Trash2 } from "lucide-react";
import { type ReactNode, useState } from "react";
import { useLocation } from "wouter";
import type { Deletion } from "../../app/delete/delete.js";
import { useGet } from "../api/queries.js";
import { ask } from "../api/request.js";
import { Check, Form } from "../parts/fields.js";
import { forgetKept } from "../parts/kept.js";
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

/** The summary is worded for a terminal too, where a run is known by its id. */
function leaveOutIds(line: string): string {
  return line.replace(/ \w{8}, (“.*”),/, " $1").replace(/\(fork of \w{8}\)/, "(fork)");
}

/** Offers the button only once it has said what goes, and what depends on it. */
function Confirmation({ run: { id } }: DeleteProps): ReactNode {
  const [forks, setForks] = useState(false);
  const [[path, navigate], queries] = [useLocation(), useQueryClient()];
  const preview = useGet<Deletion>(`/runs/${id}/deletion?forks=${forks}`);
  const deletion = useMutation({
    mutationFn: () => ask<Deletion>(`/runs/${id}?forks=${forks}`, { method: "DELETE" }),
    onSuccess({ runs }) {
      forgetKept(runs);
      queries.removeQueries({ type: "inactive" });
      if (path.includes(id)) navigate("/library", { replace: true });
      return queries.invalidateQueries({ queryKey: ["/library"] });
    },
  });
  return (
    <Loaded query={preview}>
      {({ summary, dependents }) => (
        <Form posting={deletion} action="Delete for good" onSubmit={() => deletion.mutate()}>
          {summary.map((line, at) => (
            <p key={at}>{leaveOutIds(line)}</p>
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
