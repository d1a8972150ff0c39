import { type ReactNode, useMemo } from "react";
import { useLocation } from "wouter";
import type { Run } from "../../app/result.js";
import type { RunRequest } from "../../app/service/requests.js";
import { useCheck, usePost } from "../api/queries.js";
import { getAddress } from "../parts/address.js";
import { Cost } from "../parts/cost.js";
import { Form, ModelField, TextField } from "../parts/fields.js";
import { Files } from "../parts/files.js";
import { Page } from "../parts/frame.js";
import { useKept } from "../parts/kept.js";
import { useKeptFiles } from "../parts/kept-files.js";

const USUAL_QUESTION = "Should we go ahead with this as it is written?";

const LONGEST_QUESTION = 70;

/** Many documents are challenged with the same question, so the title names them. Without any, the question will do. */
function writeTitle(question: string, [first, ...others]: readonly string[]): string | undefined {
  if (first === undefined) return undefined;
  const documents = others.length > 0 ? `${first} and ${others.length} more` : first;
  return question.length > LONGEST_QUESTION ? `A challenge of ${documents}` : `${question} (${documents})`;
}

export function ChallengePage(): ReactNode {
  const [, navigate] = useLocation();
  const [question = "", setQuestion] = useKept<string>("question");
  const [roles = "", setRoles] = useKept<string>("roles");
  const { files, isUnkept, setFiles } = useKeptFiles("challenge");
  const [model, setModel] = useKept<string>("challenge.model");

  // Without the question, so that typing it does not send the documents again and again.
  const request = useMemo(() => {
    const named = roles.split(/[,;，、]/).flatMap((role) => role.trim() || []);
    const documents = files && [...files];
    return { scenario: { protocol: "deliberation", question: USUAL_QUESTION, roles: named }, documents, model };
  }, [roles, files, model]);
  const check = useCheck(request);
  const start = usePost<RunRequest, Run>("/runs", (run) => {
    setQuestion(undefined);
    setFiles([]);
    navigate(getAddress(run));
  });

  function submit(): void {
    const asked = question.trim() || USUAL_QUESTION;
    const title = writeTitle(asked, files?.map(({ name }) => name) ?? []);
    start.mutate({ ...request, scenario: { ...request.scenario, question: asked, title } });
  }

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
        beside={<Cost estimate={check.data?.estimate} />}
        blocked={!files}
        onSubmit={submit}
      >
        <Files label="Add the documents" files={files ?? []} isUnkept={isUnkept} onChange={setFiles} />
        <TextField
          rows={4}
          className="serif"
          label="What is to be decided?"
          required={!files?.length}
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
          <ModelField needsModel value={model} onChange={setModel} />
        </div>
      </Form>
    </Page>
  );
}
