import type { Note } from "../../../report/blocks.js";
import { quoted } from "../../../report/prose.js";
import type { ArmRecord } from "../../findings/arm.js";
import { listConduct } from "../../findings/dissent.js";
import { describeValidations } from "../../validate/report/words.js";
import type { StudyRecord } from "../record.js";
import { describeHoldouts } from "./actors.js";
import { sensitivityHeading } from "./assumptions.js";
import { modelSection } from "./controls.js";
import { successLines } from "./success-cost.js";
import { listAlternatives, variantsSection } from "./variants.js";
import { getTrust, writeWarnings } from "./verdict.js";

export function describeDissent(arm: ArmRecord): string | false {
  const conduct = listConduct(arm);
  const [most, next] = conduct;
  if (!most || most.heldOut.of === 0) return false;
  if (most.heldOut.count > 0 && most.openingVaried)
    return `${describeHoldouts(conduct)}. Opening positions varied by seed, so this may be the luck of the draw.`;
  const [grievance] = most.grievances;
  const alone = grievance && most.heldOut.count !== next?.heldOut.count;
  return `${describeHoldouts(conduct)}.${alone ? ` ${most.actor} most often wanted ${quoted(grievance.wanted)}.` : ""}`;
}

/** Sums up each section in a line. After a failed verdict the findings are left out, since they cannot be trusted. */
export function buildBrief(record: StudyRecord, arm: ArmRecord): Note[] {
  const usable = getTrust(arm).tone !== "failed";
  const variants = usable && variantsSection(listAlternatives(record.arms));
  const model = usable && record.arms.some(({ id }) => id === "control/none") && modelSection(arm, record);
  const notes = [
    { section: "trust", label: "Take care", text: writeWarnings(record).join(" ") },
    { section: "dissent", label: "Who objects", text: usable && describeDissent(arm) },
    { section: "variants", label: "What if", text: variants && `${variants.heading}.` },
    {
      section: "sensitivity",
      label: "How fragile",
      text: usable && record.sensitivity && `${sensitivityHeading(record.sensitivity)}.`,
    },
    { section: "model", label: "The model", text: model && `${model.heading}.` },
    { section: "method", label: "Cost", text: successLines(record).join(" ") },
    { section: "trust", label: "Validation", text: describeValidations(record.validations) },
  ];
  return notes.flatMap(({ text, ...note }) => (text ? [{ ...note, text }] : []));
}
