import { markComment, markUnread, TICKED, UNTICKED } from "../marks.js";
import { enclosePoints, type PdfBox, type PdfEngine, type PdfPoint } from "./engine.js";

export interface Annotations {
  /** The values of a form's fields. */
  readonly fields: (PdfBox & { readonly text: string })[];
  /** Comments, and marks for what cannot be read. */
  readonly notes: (PdfBox & { readonly text: string })[];
  readonly struck: PdfBox[];
}

// PDFium's numbers for the kinds of annotation and of form field (fpdf_annot.h, fpdf_formfill.h).
const [LINK, LINE, STRIKE_OUT, POPUP, WIDGET] = [2, 4, 12, 16, 20];
const UNREADABLE: Readonly<Record<number, string>> = {
  ...{ 4: "a drawn line", 7: "a drawn shape", 8: "a drawn line", 13: "a stamp", 15: "handwriting" },
  ...{ 17: "an attachment", 18: "a recording", 19: "a video" },
};
const [BUTTON, TICK_BOX, RADIO_BUTTON, SIGNATURE] = [1, 2, 3, 7];
const HIDDEN_FLAGS = 2 | 32;

export function readAnnotations(
  engine: PdfEngine,
  form: number,
  page: number,
  upright: (point: PdfPoint) => PdfPoint,
): Annotations {
  const { api, out, floats, string } = engine;
  const found: Annotations = { fields: [], notes: [], struck: [] };
  function readBox(corners: number): PdfBox {
    const values = floats(2 * corners);
    return enclosePoints(
      Array.from({ length: corners }, (_, at) => upright([values[2 * at] ?? 0, values[2 * at + 1] ?? 0])),
    );
  }

  for (let index = 0; index < api.FPDFPage_GetAnnotCount(page); index++) {
    const annotation = api.FPDFPage_GetAnnot(page, index);
    const kind = api.FPDFAnnot_GetSubtype(annotation);
    const entry = (key: string): string =>
      string((...buffer) => api.FPDFAnnot_GetStringValue(annotation, key, ...buffer));
    api.FPDFAnnot_GetRect(annotation, out);
    const box = readBox(2);
    const isShown = kind !== LINK && kind !== POPUP && !(api.FPDFAnnot_GetFlags(annotation) & HIDDEN_FLAGS);
    if (isShown && kind === WIDGET) {
      const text = readField(engine, form, annotation, entry("AS"));
      if (text !== "") found.fields.push({ ...box, text });
    } else if (isShown) {
      const quadrilaterals = kind === STRIKE_OUT ? api.FPDFAnnot_CountAttachmentPoints(annotation) : 0;
      for (let at = 0; at < quadrilaterals; at++)
        if (api.FPDFAnnot_GetAttachmentPoints(annotation, at, out)) found.struck.push(readBox(4));
      if (kind === STRIKE_OUT && quadrilaterals === 0) found.struck.push(box);
      const line = kind === LINE && api.FPDFAnnot_GetLine(annotation, out, out + 8) ? readBox(2) : undefined;
      const isLevel = line && line.top - line.bottom < 4;
      if (isLevel) found.struck.push(line);
      const what = isLevel ? undefined : UNREADABLE[kind];
      const text = markComment(entry("T"), entry("Contents")) + (what ? markUnread(what) : "");
      if (text !== "") found.notes.push({ ...box, text });
    }
    api.FPDFPage_CloseAnnot(annotation);
  }
  return found;
}

function readField({ api, string }: PdfEngine, form: number, widget: number, state: string): string {
  const kind = api.FPDFAnnot_GetFormFieldType(form, widget);
  if (kind === BUTTON) return "";
  if (kind === SIGNATURE) return api.FPDFAnnot_HasKey(widget, "V") ? "[signed]" : "[not signed]";
  const value = string((...buffer) => api.FPDFAnnot_GetFormFieldValue(form, widget, ...buffer));
  if (kind === TICK_BOX || kind === RADIO_BUTTON) {
    const shown = state || (kind === TICK_BOX && value) || "Off";
    return shown === "Off" ? UNTICKED : TICKED;
  }
  // A list stores a code, and shows its label.
  const chosen = Array.from({ length: Math.max(0, api.FPDFAnnot_GetOptionCount(form, widget)) }, (_, at) => at)
    .filter((at) => api.FPDFAnnot_IsOptionSelected(form, widget, at))
    .map((at) => string((...buffer) => api.FPDFAnnot_GetOptionLabel(form, widget, at, ...buffer)));
  return chosen.join(", ") || value.trim() || "[not filled in]";
}
