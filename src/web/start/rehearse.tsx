import { type ReactNode, useState } from "react";
import { Link, useLocation } from "wouter";
import type { Run } from "../../app/result.js";
import type { DraftRequest } from "../../app/service/requests.js";
import { usePost } from "../api/queries.js";
import { getAddress } from "../parts/address.js";
import { Form, ModelField, TextField } from "../parts/fields.js";
import { type Attachment, Files } from "../parts/files.js";
import { Page } from "../parts/frame.js";
import { useKept } from "../parts/kept.js";

const SAMPLE =
  "Our office lease ends in March, and we must decide whether to renew it, move to a smaller one or go fully remote. " +
  "Finance wants to cut the rent. Sales wants a place to meet clients. The engineers want to work from home.";

export function RehearsePage(): ReactNode {
  const [, navigate] = useLocation();
  const [brief = "", setBrief] = useKept<string>("brief");
  const [documents, setDocuments] = useState<Attachment[]>([]);
  const [shared, setShared] = useState<Attachment[]>([]);
  const [model, setModel] = useState<string>();
  const start = usePost<DraftRequest, Run>("/drafts", (draft) => navigate(getAddress(draft)));
  return (
    <Page
      narrow
      title="Rehearse a decision"
      lead="Say what is to be decided, and who wants what. You can correct the cast and the topics before anyone speaks."
    >
      <div className="stack">
        <Form
          className="card"
          posting={start}
          action="Draft the scenario"
          onSubmit={() =>
            start.mutate({ brief, documents: [...documents, ...shared], shared: shared.map(({ name }) => name), model })
          }
        >
          <TextField
            required
            rows={7}
            className="serif"
            label="The decision"
            placeholder={SAMPLE}
            hint="In any language. People and groups keep the names that you give them."
            value={brief}
            onChange={setBrief}
          />
          <Files label="Add background that no actor may read" files={documents} onChange={setDocuments} />
          <Files label="Add documents that every actor reads" files={shared} onChange={setShared} />
          <div className="columns">
            <ModelField value={model} onChange={setModel} />
          </div>
        </Form>
        <p className="hint">
          Or <Link href="/scenario">open a scenario file, or write one in forms</Link>.
        </p>
      </div>
    </Page>
  );
}
