import { markUnread } from "./marks.js";
import { type Element, findAll } from "./xml.js";

const KINDS: Readonly<Record<string, string>> = {
  OLEObject: "an embedded file",
  oleObj: "an embedded file",
  control: "a form control",
  videoFile: "a video",
  audioFile: "a recording",
  chart: "a chart",
  relIds: "a diagram",
  contentPart: "handwriting",
  blip: "a picture",
  imagedata: "a picture",
};

/** Names what cannot be read in a drawing of Word, PowerPoint or Excel. Its text boxes are the caller's to read. */
export function nameDrawing(drawing: Element): string {
  const found = new Set(findAll(drawing, "txbxContent", ...Object.keys(KINDS)).map(({ name }) => name));
  const what = Object.entries(KINDS).find(([name]) => found.has(name))?.[1];
  const { title, descr } = findAll(drawing, "docPr", "cNvPr")[0]?.attributes ?? {};
  return what ? markUnread(what, title || descr) : "";
}
