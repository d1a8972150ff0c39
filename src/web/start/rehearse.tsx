import { type ReactNode, useMemo } from "react";
import { Link, useLocation } from "wouter";
import type { RunEstimate } from "../../app/estimate.js";
import type { Run } from "../../app/result.js";
import type { DraftRequest } from "../../app/service/requests.js";
import { useCheck, usePost } from "../api/queries.js";
import { getAddress } from "../parts/address.js";
import { Cost } from "../parts/cost.js";
import { Form, ModelField, TextField } from "../parts/fields.js";
import { Files } from "../parts/files.js";
import { Page } from "../parts/frame.js";
import { useKept } from "../parts/kept.js";
import { useKeptFiles } from "../parts/kept-files.js";

const SAMPLE =
  "Our office lease ends in March, and we must decide whether to renew it, move to a smaller one or go fully remote. " +
  "Finance wants to cut the rent. Sales wants a place to meet clients. The engineers want to work from home.";

/** What was sent stays in the form, since a draft that misses the point is mended by going back and rewording it. */
export function RehearsePage(): ReactNode {
  const [, navigate] = useLocation();
  const [brief = "", setBrief] = useKept<string>("brief");
  const [background, everyones] = [useKeptFiles("rehearse.background"), useKeptFiles("rehearse.shared")];
  const [own, shared] = [background.files ?? [], everyones.files ?? []];
  const [model, setModel] = useKept<string>("rehearse.model");
  // Without the paragraph, so that typing it does not send the documents again and again.
  const sample = useMemo(
    () => ({ brief: SAMPLE, documents: [...(background.files ?? []), ...(everyones.files ?? [])], model }),
    [background.files, everyones.files, model],
  );
  const check = useCheck<{ estimate: RunEstimate }>(sample, "/drafts/check");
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
          beside={
            <Cost estimate={check.data?.estimate} of="for the draft">
              You see what the meeting takes before it starts.
            </Cost>
          }
          blocked={!background.files || !everyones.files}
          onSubmit={() =>
            start.mutate({ brief, documents: [...own, ...shared], shared: shared.map(({ name }) => name), model })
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
          <Files
            label="Add background that no actor may read"
            files={own}
            isUnkept={background.isUnkept}
            onChange={background.setFiles}
          />
          <Files
            label="Add documents that every actor reads"
            files={shared}
            isUnkept={everyones.isUnkept}
            onChange={everyones.setFiles}
          />
          <div className="columns">
            <ModelField needsModel value={model} onChange={setModel} />
          </div>
        </Form>
        <p className="hint">
          Or <Link href="/scenario">open a scenario file, or write one in forms</Link>.
        </p>
      </div>
    </Page>
  );
}
