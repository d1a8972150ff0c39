import { diffWordsWithSpace } from "diff";
import type { ReactNode } from "react";
import type { ScenarioContent, ScenarioVersion } from "../../core/saved-scenarios.js";
import { useGet } from "../api/queries.js";
import { Fold } from "../parts/fold.js";
import { Sheet } from "../parts/sheet.js";
import { Loaded } from "../parts/states.js";
import { formatDate } from "../parts/words.js";
import { listChangedLines } from "./saving/merge.js";

interface VersionsProps {
  readonly id: string;
  readonly content: ScenarioContent;
  onRestore(content: ScenarioContent, number: number): void;
  onClose(): void;
}

const CHANGES_SHOWN = 30;

export function Versions({ id, content, onRestore, onClose }: VersionsProps): ReactNode {
  const versions = useGet<ScenarioVersion[]>(`/library/${id}/versions`);
  return (
    <Sheet title="Versions" onClose={onClose}>
      <p className="hint">
        A version is kept for each visit, before each run or removal, and every five minutes. To restore one loses
        nothing: what you have now stays in this list.
      </p>
      <Loaded query={versions}>
        {(all) => (
          <div className="folds">
            {all.map(({ number, savedAt }, at) => (
              <Fold
                key={number}
                summary={`Version ${number} · ${formatDate(savedAt)}${at === 0 ? " · the latest" : number === 1 ? " · as it began" : ""}`}
              >
                <Version {...{ id, number, content, onRestore }} />
              </Fold>
            ))}
          </div>
        )}
      </Loaded>
    </Sheet>
  );
}

function Version({ id, number, content, onRestore }: Omit<VersionsProps, "onClose"> & { number: number }): ReactNode {
  const version = useGet<ScenarioContent>(`/library/${id}/versions/${number}`);
  return (
    <Loaded query={version}>
      {(old) => {
        const lacks = (some: ScenarioContent, others: ScenarioContent): string[] =>
          some.documents.flatMap(({ id, name }) => (others.documents.some((each) => each.id === id) ? [] : name));
        const changes = [
          ...lacks(content, old).map((name) => [name, ""] as const),
          ...lacks(old, content).map((name) => ["", name] as const),
          ...listChangedLines(content.text, old.text),
        ];
        if (changes.length === 0) return <p className="hint">This is what you have now.</p>;
        return (
          <>
            <button type="button" className="button onward" onClick={() => onRestore(old, number)}>
              Restore version {number}
            </button>
            <p className="hint">
              To restore it would take out <del>what is struck</del>, and bring back <ins>what is underlined</ins>.
            </p>
            {changes.slice(0, CHANGES_SHOWN).map(([from, to], at) => (
              <Change key={at} from={from} to={to} />
            ))}
            {changes.length > CHANGES_SHOWN && <p className="hint">And {changes.length - CHANGES_SHOWN} more.</p>}
          </>
        );
      }}
    </Loaded>
  );
}

function Change({ from, to }: { from: string; to: string }): ReactNode {
  const tidy = (lines: string): string => lines.replace(/^ +| [>|]-?$/gm, "");
  // Texts that have little in common are slow to compare, and are shown whole.
  const words = diffWordsWithSpace(tidy(from), tidy(to), { maxEditLength: 12 }) ?? [
    { removed: true, added: false, value: `${tidy(from)}\n` },
    { removed: false, added: true, value: tidy(to) },
  ];
  return (
    <p className="well change">
      {words.map(({ added, removed, value }, at) => {
        const Tag = added ? "ins" : removed ? "del" : "span";
        return value.trim() === "" && words.length === 2 ? null : <Tag key={at}>{value}</Tag>;
      })}
    </p>
  );
}
