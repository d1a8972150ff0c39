import { useMutation } from "@tanstack/react-query";
import { Download, Trash2 } from "lucide-react";
import { type ReactNode, useState } from "react";
import { useLocation } from "wouter";
import type { ClassReport } from "../../app/classes/teacher.js";
import { findLatestError } from "../api/latest-error.js";
import { useGet, usePost } from "../api/queries.js";
import { ask, send } from "../api/request.js";
import { BASE } from "../parts/address.js";
import { Form } from "../parts/fields.js";
import { save } from "../parts/files.js";
import { Page, Tab } from "../parts/frame.js";
import { LinkField, LocalLinksNote } from "../parts/link.js";
import { Sheet } from "../parts/sheet.js";
import { Failure, Loaded } from "../parts/states.js";
import { count, describeSpend } from "../parts/words.js";
import { Results } from "./results.js";

const POLL_MILLISECONDS = 5000;

export function ClassPage({ id, tab }: { id: string; tab: string }): ReactNode {
  const path = `/classes/${encodeURIComponent(id)}`;
  const query = useGet<ClassReport>(path, { refetchInterval: POLL_MILLISECONDS, version: tab });
  const release = usePost<object>(`${path}/debriefs`, () => query.refetch());
  const download = useMutation({
    mutationFn: async () => save(`class-${id}.csv`, await (await send(`${path}/results.csv`)).blob()),
  });
  const report = query.data;
  if (!report) {
    return (
      <Page narrow title="Class">
        <Loaded query={query} />
      </Page>
    );
  }
  const { title, actor, students, debriefsHeld, usage } = report;
  return (
    <Page title={title} kicker={`A class of ${students.length}, each as ${actor}`}>
      <div>
        <div className="bar">
          <nav aria-label="Class">
            <Tab href={path}>Results</Tab>
            <Tab href={`${path}/links`}>Links</Tab>
          </nav>
          <div className="row standing">
            <small className="spend">{describeSpend(usage)}</small>
            <button type="button" className="button" onClick={() => download.mutate()}>
              <Download /> Export CSV
            </button>
            <DeleteClass path={path} report={report} />
          </div>
        </div>
        <div className="stack loose">
          <Failure error={findLatestError(download, query)} />
          {debriefsHeld && (
            <Form
              posting={release}
              action="Release the debriefs"
              beside={<small>Until then, no student sees the coach's notes or the other side's card.</small>}
              onSubmit={() => release.mutate({})}
            />
          )}
          {tab === "links" ? <Links report={report} /> : <Results report={report} />}
        </div>
      </div>
    </Page>
  );
}

function Links({ report: { id, students, attempts } }: { report: ClassReport }): ReactNode {
  const links = students.map(({ name, token }) => ({ name, link: `${BASE}/student#${token}` }));
  const text = links.map(({ name, link }) => `${name}: ${location.origin}${link}\n`).join("");
  return (
    <div className="reading stack">
      <p>
        Send each student their own link. It opens {count(attempts, "attempt")} at the case, and nothing else on this
        server.
      </p>
      <LocalLinksNote />
      <button type="button" className="button onward" onClick={() => save(`class-${id}-links.txt`, text)}>
        <Download /> Download all links
      </button>
      <ul className="card stack">
        {links.map(({ name, link }) => (
          <li key={name}>
            <b>{name}</b>
            <LinkField name={name} link={link} />
          </li>
        ))}
      </ul>
    </div>
  );
}

function DeleteClass({ path, report: { students } }: { path: string; report: ClassReport }): ReactNode {
  const [, navigate] = useLocation();
  const [isOpen, setOpen] = useState(false);
  const deletion = useMutation({
    mutationFn: () => ask(path, { method: "DELETE" }),
    onSuccess: () => navigate("/classes", { replace: true }),
  });
  return (
    <>
      <button type="button" className="button icon" aria-label="Delete this class" onClick={() => setOpen(true)}>
        <Trash2 />
      </button>
      {isOpen && (
        <Sheet title="Delete for good?" onClose={() => setOpen(false)}>
          <Form posting={deletion} action="Delete for good" onSubmit={() => deletion.mutate()}>
            <p>
              The names and links of {count(students.length, "student")} go, and so do their{" "}
              {count(students.flatMap(({ attempts }) => attempts).length, "attempt")}, with all that they typed.
            </p>
            <p className="hint">This cannot be undone.</p>
          </Form>
        </Sheet>
      )}
    </>
  );
}
