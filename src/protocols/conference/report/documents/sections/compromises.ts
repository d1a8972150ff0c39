import { aside, type Block, bullets, heading, type Section } from "../../../../../report/blocks.js";
import { count, list } from "../../../../../report/prose.js";
import { type Compromise, listCompromises, writeCompromiseTitle } from "../../findings/compromises.js";
import type { Proceedings } from "../../record/proceedings.js";
import { citeQuotation } from "../evidence.js";
import { listExchanges } from "./settlement.js";

function buildSpoken(compromise: Compromise, file: string): Block[] {
  const { gave, got, limit, fate, quotation } = compromise;
  const facts = [
    { label: "Given", items: [gave] },
    { label: "In return", items: [got] },
    { label: "Limit", items: [limit] },
    { label: "Result", items: [fate] },
    ...(quotation ? [{ label: "As spoken", items: [{ text: "", blocks: [citeQuotation(quotation, file)] }] }] : []),
  ];
  return [heading(writeCompromiseTitle(compromise)), { kind: "facts", facts }];
}

export function buildCompromisesSection(proceedings: Proceedings, file = ""): Section {
  const section = { id: "compromises", kicker: "Who gave what, for what" };
  const exchanges = proceedings.minutes?.exchanges ?? [];
  if (exchanges.length > 0) {
    const movers = count(new Set(exchanges.map(({ party }) => party)).size, "party", "parties");
    const heading = `${movers} ${proceedings.deal ? "gave ground" : "offered to move"}`;
    return { ...section, heading, blocks: [bullets(listExchanges(proceedings, file))] };
  }
  const all = listCompromises(proceedings);
  const spoken = all.filter(({ kind }) => kind !== "signature");
  const signed = all.filter(({ kind }) => kind === "signature");
  const parts = [
    ...(spoken.length > 0 ? [`${count(spoken.length, "compromise was", "compromises were")} spoken aloud`] : []),
    ...(signed.length > 0 ? [`${count(signed.length, "signer")} gave ground`] : []),
  ];
  const signatures: Block[] = [
    heading("What each signer gave up"),
    aside("Worked out from first positions, not spoken. Each holds only as part of the whole package."),
    {
      kind: "table",
      columns: ["Signer", "Gave up", "In return"],
      rows: signed.map(({ who, gave, got }) => [who, gave, got]),
    },
  ];
  return {
    ...section,
    heading: list(parts) || "No compromise was reached",
    blocks: [...spoken.flatMap((each) => buildSpoken(each, file)), ...(signed.length > 0 ? signatures : [])],
  };
}
