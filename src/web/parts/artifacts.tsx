import { useMutation, useQuery } from "@tanstack/react-query";
import { Download } from "lucide-react";
import { type ReactNode, useEffect, useRef } from "react";
import { useGet } from "../api/queries.js";
import { send } from "../api/request.js";
import { save } from "./files.js";
import { Failure, Loaded } from "./states.js";

interface Of {
  readonly id: string;
  /** Changes when the run has moved on. */
  readonly version: string;
}

export function Downloads({ id, version }: Of): ReactNode {
  const listed = useGet<{ artifacts: string[] }>(`/runs/${id}/artifacts`, { version });
  const download = useMutation({
    mutationFn: async (name: string) =>
      save(name, await (await send(`/runs/${id}/artifacts/${encodeURIComponent(name)}`)).blob()),
  });
  return (
    <aside className="downloads" aria-label="Files">
      <h2 className="kicker">Files</h2>
      {listed.data?.artifacts.map((name) => (
        <button key={name} type="button" className="button quiet" onClick={() => download.mutate(name)}>
          <Download aria-label="Download" /> {name}
        </button>
      ))}
      <Failure error={listed.error ?? download.error} />
    </aside>
  );
}

/** The page has the title already, and its colours and fonts reach the report as variables. */
const EMBEDDED = `header h1, header > .kicker { display: none; }
header h1 + * { margin-top: 0; }
.answer { border-left-width: 3px; border-radius: 0 0.75rem 0.75rem 0; }
[id] { scroll-margin-top: 5rem; }
@media screen and (max-width: 40rem) { .scroll { overflow-x: auto; } }`;

/** An HTML report in the page, under its own styles. The server escapes its text, and the page's policy runs no script. */
export function Embedded({ id, name, version }: Of & { readonly name: string }): ReactNode {
  const query = useQuery<string>({
    queryKey: ["artifact", id, name, version],
    queryFn: async ({ signal }) => (await send(`/runs/${id}/artifacts/${name}`, { signal })).text(),
    placeholderData: (last) => last,
  });
  return <Loaded query={query}>{(html) => <Shadow html={html} />}</Loaded>;
}

function Shadow({ html }: { html: string }): ReactNode {
  const host = useRef<HTMLElement>(null);
  useEffect(() => {
    if (!host.current) return;
    const root = host.current.shadowRoot ?? host.current.attachShadow({ mode: "open" });
    // A template's contents are inert, so the report's own policy and title never reach the page.
    const { content } = Object.assign(document.createElement("template"), { innerHTML: html });
    for (const element of content.querySelectorAll("meta, :not(svg) > title"))
      if (element instanceof HTMLElement) element.remove();
    for (const wide of content.querySelectorAll<HTMLElement>(".scroll, .heat")) wide.tabIndex = 0;
    root.replaceChildren(content, Object.assign(document.createElement("style"), { textContent: EMBEDDED }));

    // A fragment finds nothing inside a shadow root.
    function jump(): void {
      const target = root.getElementById(location.hash.slice(1));
      for (let fold = target?.closest("details"); fold; fold = fold.parentElement?.closest("details")) fold.open = true;
      target?.scrollIntoView();
    }
    jump();
    addEventListener("hashchange", jump);
    return () => removeEventListener("hashchange", jump);
  }, [html]);
  return <article ref={host} className="embedded" aria-label="Report" />;
}
