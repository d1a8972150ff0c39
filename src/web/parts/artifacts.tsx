import { type UseQueryResult, useMutation, useQuery } from "@tanstack/react-query";
import { Download } from "lucide-react";
import { type ReactNode, useEffect, useRef } from "react";
import { findLatestError } from "../api/latest-error.js";
import { type Posting, type Refreshing, useGet } from "../api/queries.js";
import { send } from "../api/request.js";
import { save } from "./files.js";
import { Failure } from "./states.js";

const STRETCH = 50;

export interface ArtifactListing {
  readonly summary: readonly string[];
  readonly artifacts: readonly string[];
  readonly differences?: readonly string[];
}

/** The server writes all of a run's files for either request, so the page that is to be read is asked for first. */
export function useReport(
  { id, version, refetchInterval }: Refreshing & { readonly id: string },
  page?: string,
): { html: UseQueryResult<string>; listing: UseQueryResult<ArtifactListing> } {
  const html = useQuery<string>({
    queryKey: ["artifact", id, page, version],
    queryFn: async ({ signal }) => (await send(`/runs/${id}/artifacts/${page}`, { signal })).text(),
    placeholderData: (last) => last,
    enabled: page !== undefined,
    refetchInterval,
  });
  const enabled = page === undefined || html.isFetched;
  return { html, listing: useGet<ArtifactListing>(`/runs/${id}/artifacts`, { version, enabled, refetchInterval }) };
}

export function useDownload(id: string): Posting<string, void> {
  return useMutation({
    mutationFn: async (name: string) =>
      // A download loses its folder, so its name says that it is private.
      save(name.replace("/", "-"), await (await send(`/runs/${id}/artifacts/${encodeURIComponent(name)}`)).blob()),
  });
}

export function Downloads({ id, listing }: { id: string; listing: UseQueryResult<ArtifactListing> }): ReactNode {
  const download = useDownload(id);
  const names = listing.data?.artifacts ?? [];
  const hidden = names.filter((name) => name.startsWith("private/"));
  const shared = names.filter((name) => !hidden.includes(name));
  const buttons = (group: readonly string[]): ReactNode =>
    group.map((name) => (
      <button key={name} type="button" className="button quiet" onClick={() => download.mutate(name)}>
        <Download aria-label="Download" /> {name}
      </button>
    ));
  return (
    <aside className="downloads" aria-label="Files">
      {(shared.length > 0 || hidden.length === 0) && (
        <h2 className="kicker">{hidden.length > 0 ? "May be shared" : "Files"}</h2>
      )}
      {buttons(shared)}
      {hidden.length > 0 && <h2 className="kicker">Private: keep to yourself</h2>}
      {buttons(hidden)}
      <Failure error={findLatestError(listing, download)} />
    </aside>
  );
}

/** The page has the title already, and its colours and fonts reach the report as variables. */
const EMBEDDED = `header h1, header > .kicker { display: none; }
header h1 + * { margin-top: 0; }
.answer { border-left-width: 3px; border-radius: 0 0.75rem 0.75rem 0; }
header .situation:empty { display: none; }
header .situation:empty + * { margin-top: 0; }
.stretch { margin: 0 -0.5rem; padding: 0.5rem; content-visibility: auto; contain-intrinsic-size: auto 4000px; }
[id] { scroll-margin-top: 5rem; }
@media screen and (max-width: 40rem) { .scroll { overflow-x: auto; } }`;

/** An HTML report in the page, under its own styles. The server escapes its text, and the page's policy runs no script. */
export function Embedded({ html }: { html: string }): ReactNode {
  const host = useRef<HTMLElement>(null);
  useEffect(() => {
    if (!host.current) return;
    const root = host.current.shadowRoot ?? host.current.attachShadow({ mode: "open" });
    // A template's contents are inert, so the report's own policy and title never reach the page.
    const { content } = Object.assign(document.createElement("template"), { innerHTML: html });
    for (const element of content.querySelectorAll("meta, :not(svg) > title, .for-terminal"))
      if (element instanceof HTMLElement) element.remove();
    for (const wide of content.querySelectorAll<HTMLElement>(".scroll, .heat")) wide.tabIndex = 0;
    for (const section of content.querySelectorAll("section")) splitLongSections(section);
    // A report that has moved on keeps its reader's place, and what they have unfolded.
    const isFirst = !root.hasChildNodes();
    const unfolded = [...root.querySelectorAll("details[open] > summary")].map(({ textContent }) => textContent);
    for (const fold of content.querySelectorAll("details"))
      fold.open ||= unfolded.includes(fold.querySelector("summary")?.textContent ?? "");
    root.replaceChildren(content, Object.assign(document.createElement("style"), { textContent: EMBEDDED }));

    // A fragment finds nothing inside a shadow root.
    function jump(): void {
      const target = root.getElementById(location.hash.slice(1));
      for (let fold = target?.closest("details"); fold; fold = fold.parentElement?.closest("details")) fold.open = true;
      target?.scrollIntoView();
    }
    if (isFirst) jump();
    addEventListener("hashchange", jump);
    return () => removeEventListener("hashchange", jump);
  }, [html]);
  return <article ref={host} className="embedded" aria-label="Report" />;
}

/** Puts a long section's later parts in stretches, which the browser lays out only when they come into sight. */
function splitLongSections(section: Element): void {
  const parts = [...section.children];
  if (parts.length < 4 * STRETCH) return;
  for (let from = STRETCH; from < parts.length; from += STRETCH) {
    const stretch = Object.assign(document.createElement("div"), { className: "stretch" });
    stretch.append(...parts.slice(from, from + STRETCH));
    section.append(stretch);
  }
}
