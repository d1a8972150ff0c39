import { Fragment, type ReactNode } from "react";
import type { Block, Cell, ListItem, RichText, TextSpan } from "../../report/blocks.js";
import { changeQuery } from "../parts/address.js";

const TONES = { passed: "good", failed: "bad", unknown: "unsure" };

/** The kinds of block that a brief is made of. */
export function Blocks({ blocks }: { blocks: readonly Block[] }): ReactNode {
  return blocks.map((block, at) => <Fragment key={at}>{renderBlock(block)}</Fragment>);
}

function renderBlock(block: Block): ReactNode {
  switch (block.kind) {
    case "heading":
      return <h2>{block.text}</h2>;
    case "text":
      return <p>{renderText(block.text)}</p>;
    case "aside":
      return <p className="hint">{renderText(block.text)}</p>;
    case "note":
      return (
        <div className="answer">
          <p className="serif">{renderText(block.text)}</p>
        </div>
      );
    case "list":
      return (
        <ul>
          {block.items.map((item, at) => (
            <li key={at}>{renderItem(item)}</li>
          ))}
        </ul>
      );
    case "table":
      return <TermsTable columns={block.columns} rows={block.rows} />;
    default:
      throw new RangeError(`A brief's page cannot show a block of the kind "${block.kind}".`);
  }
}

function renderItem(item: ListItem): ReactNode {
  if (typeof item === "string" || !("blocks" in item)) return <p>{renderText(item)}</p>;
  return <Blocks blocks={[{ kind: "text", text: item.text }, ...item.blocks]} />;
}

function renderText(text: RichText): ReactNode {
  return typeof text === "string" ? text : text.map((span, at) => <Fragment key={at}>{renderSpan(span)}</Fragment>);
}

function renderSpan(span: TextSpan): ReactNode {
  if (typeof span === "string") return span;
  if ("strong" in span) return <b>{span.strong}</b>;
  if ("emphasis" in span) return <i>{span.emphasis}</i>;
  if ("code" in span) return <code>{span.code}</code>;
  if ("small" in span) return <small>{renderText(span.small)}</small>;
  if ("tone" in span) return <span className={`verdict ${TONES[span.tone]}`}>{span.text}</span>;
  // A brief's links are the numbers of its sources.
  return (
    <button
      type="button"
      className="citation"
      aria-label={`Source ${span.link}`}
      onClick={() => changeQuery({ source: span.link })}
    >
      {span.link}
    </button>
  );
}

/** On a phone each row becomes a card, whose cells name their columns. */
function TermsTable({ columns, rows }: { columns: readonly string[]; rows: readonly (readonly Cell[])[] }): ReactNode {
  const getText = (cell: Cell): string => (typeof cell === "string" ? cell : cell.text);
  return (
    <table>
      <thead>
        <tr>
          {columns.map((column, at) => (
            <th key={at} scope="col">
              {column}
            </th>
          ))}
        </tr>
      </thead>
      <tbody>
        {rows.map(([topic = "", ...cells], row) => (
          <tr key={row}>
            <th scope="row">{getText(topic)}</th>
            {cells.map((cell, at) => (
              <td key={at} data-column={columns[at + 1]}>
                {getText(cell)}
              </td>
            ))}
          </tr>
        ))}
      </tbody>
    </table>
  );
}
