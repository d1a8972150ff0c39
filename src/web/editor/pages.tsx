import { useQuery } from "@tanstack/react-query";
import type { ReactNode } from "react";
import type { Editable } from "../../app/service/scenarios.js";
import { ask } from "../api/request.js";
import { Page } from "../parts/frame.js";
import { Loaded } from "../parts/states.js";
import { Editor } from "./editor.js";

export function OwnPage({ blank }: { blank: Editable["scenario"] }): ReactNode {
  return <Editor opens name="own" kicker="Your scenario" original={{ scenario: blank, yaml: "" }} />;
}

export function ExamplePage({ name }: { name: string }): ReactNode {
  const query = useQuery({
    queryKey: ["example", name],
    queryFn: () => ask<Editable>("/scenarios/read", { body: { scenario: name } }),
    staleTime: Infinity,
  });
  if (query.data) return <Editor name={`example.${name}`} kicker="Example · fiction" original={query.data} />;
  return (
    <Page title="Example">
      <Loaded query={query} />
    </Page>
  );
}
