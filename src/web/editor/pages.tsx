import { useQuery } from "@tanstack/react-query";
import { lazy, type ReactNode, Suspense, useLayoutEffect } from "react";
import type { Editable } from "../../app/service/scenarios.js";
import type { ScenarioDraft } from "../../core/draft.js";
import { ask } from "../api/request.js";
import { changeQuery, useQueryString } from "../parts/address.js";
import { Page } from "../parts/frame.js";
import { Loaded, Loading } from "../parts/states.js";
import type { EditorProps } from "./editor.js";
import { createId } from "./saving/sessions.js";

/** It brings a YAML parser, which no other page needs. */
const Editor = lazy(async () => ({ default: (await import("./editor.js")).Editor }));

export function ScenarioPage(props: EditorProps): ReactNode {
  return (
    <Suspense
      fallback={
        <Page title="Scenario" narrow>
          <Loading />
        </Page>
      }
    >
      <Editor key={props.id} {...props} />
    </Suspense>
  );
}

/** Its first edit adds it to the library. Its id is in the address from the start, so a reload or a way back finds it. */
export function NewScenarioPage({ text, kicker }: { text: string; kicker: string }): ReactNode {
  const { id } = useQueryString();
  const hasId = /^[0-9a-f]{16}$/.test(id ?? "");
  useLayoutEffect(() => {
    if (!hasId) changeQuery({ id: createId() }, { replace: true });
  }, [hasId]);
  return hasId && <ScenarioPage id={id as string} original={{ text, kicker }} />;
}

export function ExamplePage({ name }: { name: string }): ReactNode {
  const query = useQuery({
    queryKey: ["example", name],
    queryFn: () => ask<Editable>("/scenarios/read", { body: { scenario: name } }),
    staleTime: Infinity,
  });
  if (query.data)
    return <NewScenarioPage text={query.data.yaml} kicker="Example · fiction · an edit makes your own copy" />;
  return (
    <Page title="Example">
      <Loaded query={query} />
    </Page>
  );
}

/** A finished draft, which is edited as the scenario of the same id. */
export function DraftEditor({ id, draft }: { id: string; draft: ScenarioDraft & { model?: string } }): ReactNode {
  const query = useQuery({
    queryKey: ["kept draft", id],
    queryFn: () => ask(`/drafts/${id}/scenario`, { body: {} }),
    staleTime: Infinity,
  });
  if (query.data) return <ScenarioPage id={id} draft={draft} />;
  return (
    <Page title="Scenario" narrow>
      <Loaded query={query} />
    </Page>
  );
}
