import { useMutation, useQueryClient } from "@tanstack/react-query";
import { Trash2 } from "lucide-react";
import { type ReactNode, useState } from "react";
import { ask } from "../api/request.js";
import { Form } from "../parts/fields.js";
import { forgetKept } from "../parts/kept.js";
import { Sheet } from "../parts/sheet.js";

export function DeleteScenarioButton({ id, name }: { id: string; name: string }): ReactNode {
  const [isOpen, setOpen] = useState(false);
  const queries = useQueryClient();
  const deletion = useMutation({
    mutationFn: () => ask(`/library/${id}`, { method: "DELETE" }),
    onSuccess() {
      forgetKept([id]);
      queries.removeQueries({ type: "inactive" });
      return queries.invalidateQueries({ queryKey: ["/library"] });
    },
  });
  return (
    <>
      <button type="button" className="button icon" aria-label={`Delete ${name}`} onClick={() => setOpen(true)}>
        <Trash2 />
      </button>
      {isOpen && (
        <Sheet title="Delete for good?" onClose={() => setOpen(false)}>
          <Form posting={deletion} action="Delete for good" onSubmit={() => deletion.mutate()}>
            <p>The scenario “{name}” goes, with all of its versions and documents.</p>
            <p>Runs and studies of it stay, each with its own copy of the documents and secrets.</p>
            <p className="hint">This cannot be undone.</p>
          </Form>
        </Sheet>
      )}
    </>
  );
}
