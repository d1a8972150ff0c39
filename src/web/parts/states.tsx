import type { UseQueryResult } from "@tanstack/react-query";
import { CircleAlert, Info, type LucideIcon } from "lucide-react";
import type { ReactNode } from "react";
import { Link } from "wouter";
import type { Live } from "../../app/background/live.js";
import type { Run } from "../../app/result.js";
import type { Refusal } from "../api/request.js";
import { capitalised } from "./words.js";

const PAUSES: Readonly<Record<string, string>> = {
  "run.person": "Awaits a move",
  "run.held": "Awaits review",
  "budget.spent": "At its limit",
  "prepare.questions": "Awaits your answers",
  "prepare.cast": "Awaits your check",
};

export function Loading(): ReactNode {
  return (
    <div className="loading" role="status">
      <span className="unseen">Loading</span>
      <i />
      <i />
      <i />
    </div>
  );
}

export function Working({ children }: { children: ReactNode }): ReactNode {
  return (
    <p className="working" role="status">
      <span className="spinner" /> <span>{children}</span>
    </p>
  );
}

/** Slow work, with a bar where its size is known. */
export function Progress({ progress: { task, done, total } }: { progress: NonNullable<Live["progress"]> }): ReactNode {
  return (
    <div className="stack tight">
      <Working>{task}</Working>
      {total !== undefined && <progress aria-label={task} value={done} max={total} />}
    </div>
  );
}

interface NoticeProps {
  readonly tone?: "bad" | "unsure";
  readonly Icon?: LucideIcon;
  readonly title?: string;
  readonly children: ReactNode;
  readonly role?: "alert";
}

export function Notice({ tone, Icon = tone ? CircleAlert : Info, title, children, role }: NoticeProps): ReactNode {
  return (
    <div className={`notice ${tone ?? ""}`} role={role}>
      <Icon />
      <div>
        {title && <p className="strong">{title}</p>}
        {children}
      </div>
    </div>
  );
}

/** Shows nothing when there is no fault. */
export function Fault({ text }: { text?: string | false }): ReactNode {
  if (!text) return null;
  return (
    <p className="fault" role="alert">
      {text}
    </p>
  );
}

export function Failure({ error, retry }: { error?: Refusal | null; retry?: () => unknown }): ReactNode {
  if (!error) return null;
  if (error.code === "input.run-unknown") {
    return (
      <Empty title={error.message}>
        The address may be cut short, or belong to another server. <Link href="/library">See your library</Link>.
      </Empty>
    );
  }
  return (
    <Notice tone="bad" role="alert" title={error.message}>
      <p>{error.remedy}</p>
      {retry && (
        <button type="button" className="button" onClick={retry}>
          Try again
        </button>
      )}{" "}
    </Notice>
  );
}

export function Empty({ title, children }: { title: string; children?: ReactNode }): ReactNode {
  return (
    <div className="empty">
      <p className="serif">{title}</p>
      {children && <p>{children}</p>}
    </div>
  );
}

/** Shows what a query gave, or why there is nothing yet. */
export function Loaded<Data>(props: { query: UseQueryResult<Data>; children?(data: Data): ReactNode }): ReactNode {
  const { data, error, refetch } = props.query;
  if (data !== undefined) return props.children?.(data);
  return error ? <Failure error={error} retry={() => refetch()} /> : <Loading />;
}

export function Status({ status, pause, lost }: Pick<Run, "status" | "pause"> & { lost?: boolean }): ReactNode {
  const tone = lost ? "unsure" : { running: "good live", finished: "", paused: "unsure", failed: "bad" }[status];
  return (
    <span className={`badge dotted ${tone}`}>
      {lost ? "Reconnecting" : (PAUSES[pause?.code ?? ""] ?? capitalised(status))}
    </span>
  );
}
