import type { Descriptor } from "../../core/descriptor.js";
import { DissensusError } from "../../core/errors.js";
import type { RunRecord, Store } from "../../core/store.js";
import { buildHistory, type RunHistory } from "../../lab/fork/history.js";
import { getRunDescriptor } from "../jobs.js";

export interface InquirySubject {
  readonly run: RunRecord;
  readonly entry: Descriptor;
  readonly history: RunHistory;
}

export async function getSubject(store: Store, id: string): Promise<InquirySubject> {
  const run = await store.run(id);
  const entry = await getRunDescriptor(run.protocol);
  if (!entry.lens) {
    const message = `A ${run.protocol} run cannot be forked, questioned or explained.`;
    throw new DissensusError("input.protocol", message, `\`dissensus log ${run.id}\` prints all that happened in it.`);
  }
  return { run, entry, history: buildHistory(entry.protocol, entry.lens, await store.log(run.id)) };
}
