import { ChartColumn, FilePen, FileText, GraduationCap, type LucideIcon, MessagesSquare } from "lucide-react";
import type { ReactNode } from "react";
import { Link } from "wouter";
import type { LibraryItem, LibraryKind } from "../../app/library/list.js";
import { getAddress } from "../parts/address.js";
import { Status } from "../parts/states.js";
import { capitalised, formatDate } from "../parts/words.js";
import { DeleteButton } from "../run/delete.js";
import { DeleteScenarioButton } from "./delete.js";
import { RenameButton } from "./rename.js";

const ICONS: Readonly<Record<LibraryKind, LucideIcon>> = {
  scenario: FilePen,
  brief: FileText,
  run: MessagesSquare,
  study: ChartColumn,
  class: GraduationCap,
};

function getItemAddress({ id, kind, protocol, hasDraft }: LibraryItem): string {
  if (hasDraft) return `/drafts/${id}`;
  if (protocol !== undefined) return getAddress({ id, protocol });
  return kind === "class" ? `/classes/${id}` : `/scenarios/${id}`;
}

function describeItem({ kind, number, protocol, at, detail }: LibraryItem): string {
  const parts = [`${capitalised(kind)}${number ? ` ${number}` : ""}`, formatDate(at)];
  return [...parts, kind === "run" ? capitalised(protocol ?? "") : detail].filter(Boolean).join(" · ");
}

function Tools({ item: { id, kind, name, protocol } }: { item: LibraryItem }): ReactNode {
  // A class is deleted on its own page, which says what its students lose.
  if (kind === "class") return null;
  return (
    <>
      <RenameButton name={name} path={protocol ? `/runs/${id}/name` : `/library/${id}/name`} />
      {protocol ? <DeleteButton run={{ id, title: name }} /> : <DeleteScenarioButton id={id} name={name} />}
    </>
  );
}

export function Rows({ items, editable }: { items: readonly LibraryItem[]; editable?: boolean }): ReactNode {
  return (
    <ul className="card rows works">
      {items.map((item) => {
        const Icon = ICONS[item.kind];
        return (
          <li key={item.id}>
            <Link href={getItemAddress(item)}>
              <Icon />
              <span className="grow">
                <b>{item.name}</b> <small>{describeItem(item)}</small>
              </span>
              {item.status && item.status !== "finished" && <Status status={item.status} pause={item.pause} />}
            </Link>
            {editable && <Tools item={item} />}
          </li>
        );
      })}
    </ul>
  );
}
