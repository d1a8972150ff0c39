import { type ReactNode, useMemo, useState } from "react";
import { useLocation } from "wouter";
import type { Run } from "../../app/result.js";
import type { RunRequest } from "../../app/service/requests.js";
import { useCheck, usePost } from "../api/queries.js";
import { getAddress } from "../parts/address.js";
import { Form, ModelField, TextField } from "../parts/fields.js";
import { type Attachment, Files } from "../parts/files.js";
import { Page } from "../parts/frame.js";
import { useKept } from "../parts/kept.js";
import { capitalised, describeCost, describeWait } from "../parts/words.js";

const USUAL_QUESTION = "Should we go ahead with this as it is written?";

export function ChallengePage(): ReactNode {
  const [, navigate] = useLocation();
  const [question = "", setQuestion] = useKept<string>("question");
  const [roles = "", setRoles] = useKept<string>("roles");
  const [documents, setDocuments] = useState<Attachment[]>([]);
  const [model, setModel] = useState<string>();

  // Without the question, so that typing it does not send the documents again and again.
  const request = useMemo(() => {
    const named = roles.split(/[,;，、]/).flatMap((role) => role.trim() || []);
    return { scenario: { protocol: "deliberation", question: USUAL_QUESTION, roles: named }, documents, model };
  }, [roles, documents, model]);
  const check = useCheck(request);
  const start = usePost<RunRequest, Run>("/runs", (run) => {
    setQuestion(undefined);
    navigate(getAddress(run));
  });
  const estimate = check.data?.estimate;

  return (
    <Page
      narrow
      title="Challenge a document"
      lead="Each role reads alone, a challenger looks for what they all missed, and the memo must answer every objection."
    >
      <Form
        className="card"
        posting={{ isPending: start.isPending, error: check.error ?? start.error }}
        action="Start the challenge"
        beside={
          estimate && <small>{`${capitalised(describeWait(estimate.seconds))} · ${describeCost(estimate.cost)}`}</small>
        }
        onSubmit={() =>
          start.mutate({ ...request, scenario: { ...request.scenario, question: question.trim() || USUAL_QUESTION } })
        }
      >
        <Files label="Add the documents" files={documents} onChange={setDocuments} />
        <TextField
          rows={4}
          className="serif"
          label="What is to be decided?"
          required={documents.length === 0}
          placeholder={USUAL_QUESTION}
          hint="With no document, give the plan here in a few sentences."
          value={question}
          onChange={setQuestion}
        />
        <div className="columns">
          <TextField
            label="Who should read it?"
            placeholder="Legal, finance, security"
            hint="The model names any that are missing, up to three."
            value={roles}
            onChange={setRoles}
          />
          <ModelField value={model} onChange={setModel} />
        </div>
      </Form>
    </Page>
  );
}
