import { decodeSymbolFont, markStyle, markUnread, TICKED, UNTICKED } from "../marks.js";
import { type Annotations, readAnnotations } from "./annotations.js";
import { containsPoint, OUT_BYTES, type PdfBox, type PdfEngine, type PdfPoint } from "./engine.js";
import { type Graphics, readGraphics, readShade } from "./graphics.js";

/** Letters that follow one another on a line, with no wide gap. */
export interface Span {
  /** With marks; `plain` is without. */
  text: string;
  plain: string;
  left: number;
  right: number;
  /** Of the baseline. */
  y: number;
  size: number;
  isField?: boolean;
}

export interface Page {
  /** In the order that they are painted. */
  readonly spans: Span[];
  readonly rules: readonly PdfBox[];
  /** Text at an angle to the rest, such as a watermark, and marks for what cannot be read. */
  readonly extra: string;
  readonly hasArtwork: boolean;
}

interface Letter {
  readonly text: string;
  readonly left: number;
  readonly right: number;
  readonly y: number;
  readonly run: TextRun;
  /** What PDFium has before it: nothing, a space in the file, or one that it infers. */
  readonly space: "none" | "typed" | "inferred";
}

/** What the letters of one text object share. */
interface TextRun {
  readonly object: number;
  readonly size: number;
  readonly angle: number;
  readonly font: string;
  readonly isWhite: boolean;
}

/** More shapes than a blank page's rules and frames: a chart, or letters that were printed as outlines. */
const DRAWING_PATHS = 20;
const CHART_STROKES = 3;
/** A taller patch is a figure's background, most of which may be clipped away. */
const COVER_POINTS = 120;
/** A smaller picture is a bullet or an ornament. */
const PICTURE_POINTS = 16;
/** PDFium puts this in place of a hyphen that ends a line. */
const HYPHEN = 2;

export function readPage(engine: PdfEngine, form: number, page: number, text: number): Page {
  const angle = findUsualAngle(engine, text);
  const [cos, sin] = [Math.round(Math.cos(angle)), Math.round(Math.sin(angle))];
  const upright = ([x, y]: PdfPoint): PdfPoint => [x * cos + y * sin, y * cos - x * sin];
  const graphics = readGraphics(engine, page, upright);
  const annotations = readAnnotations(engine, form, page, upright);
  const { letters, unmapped } = readLetters(engine, text, upright);
  const isLevel = ({ run }: Letter): boolean => Math.cos(run.angle - angle) > 0.99;
  const level = readTickBoxes(letters.filter(isLevel), graphics, annotations);
  const spans = joinLetters(level, graphics, annotations);
  const askew = letters.flatMap((letter) =>
    isLevel(letter) ? [] : (letter.space === "none" ? "" : " ") + letter.text,
  );

  for (const { text, left, right, bottom, top } of annotations.fields) {
    const label = findNearest(spans, left, top - 8, ({ y, size }) => bottom <= y + size / 2 && y + size / 4 <= top);
    const { y = top - 10, size = 10 } = label ?? {};
    const neighbour = label ?? findNearest(spans, left, top);
    const field = { text, plain: text, left, right, y, size, isField: true };
    spans.splice(neighbour ? spans.indexOf(neighbour) + 1 : 0, 0, field);
  }
  const extra = [
    askew.join(""),
    nameArtwork(graphics, letters),
    unmapped > 5 ? markUnread("text in an unknown code") : "",
  ];
  for (const { text, left, top } of annotations.notes) {
    const span = findNearest(spans, left, top - 10);
    if (span) span.text += text;
    else extra.push(text);
  }
  const hasArtwork = graphics.paths >= DRAWING_PATHS || graphics.patches.some(({ kind }) => kind === "picture");
  return { spans, rules: graphics.rules, extra: extra.join(" "), hasArtwork };
}

function findNearest(spans: readonly Span[], x: number, y: number, fits = (_: Span) => true): Span | undefined {
  // A note in the margin belongs to the line that it is level with.
  const distance = (span: Span): number => Math.max(0, span.left - x, x - span.right) + 20 * Math.abs(span.y - y);
  return spans
    .filter(fits)
    .reduce<Span | undefined>((best, span) => (best && distance(best) <= distance(span) ? best : span), undefined);
}

/** A page that is printed sideways has all its text at a right angle. */
function findUsualAngle({ api, out, floats }: PdfEngine, text: number): number {
  const count = api.FPDFText_CountChars(text);
  const votes = [0, 0, 0, 0];
  for (let at = 0; at < count; at += Math.ceil(count / 50)) {
    if (api.FPDFText_IsGenerated(text, at) || !api.FPDFText_GetMatrix(text, at, out)) continue;
    const [a = 1, b = 0] = floats(2);
    const quarter = (Math.round((2 * Math.atan2(b, a)) / Math.PI) + 4) % 4;
    votes[quarter] = (votes[quarter] ?? 0) + 1;
  }
  return (votes.indexOf(Math.max(...votes)) * Math.PI) / 2;
}

function readLetters(
  engine: PdfEngine,
  text: number,
  upright: (point: PdfPoint) => PdfPoint,
): { letters: Letter[]; unmapped: number } {
  const { api, out, floats, doubles } = engine;
  const letters: Letter[] = [];
  let space: Letter["space"] = "none";
  let run: TextRun | undefined;
  let unmapped = 0;
  for (let at = 0, count = api.FPDFText_CountChars(text); at < count; at++) {
    const code = api.FPDFText_GetUnicode(text, at);
    const sign = code === HYPHEN ? "-" : String.fromCodePoint(Math.min(code, 0x10ffff));
    if (api.FPDFText_HasUnicodeMapError(text, at) === 1) unmapped += 1;
    if (/[\s\p{Cc}]/u.test(sign)) {
      if (space !== "typed") space = api.FPDFText_IsGenerated(text, at) ? "inferred" : "typed";
      continue;
    }
    const object = api.FPDFText_GetTextObject(text, at);
    if (run?.object !== object) run = readRun(engine, text, at, object);
    api.FPDFText_GetLooseCharBox(text, at, out);
    const [x1 = 0, y1 = 0, x2 = 0, y2 = 0] = floats(4);
    const [[one], [other]] = [upright([x1, y1]), upright([x2, y2])];
    api.FPDFText_GetCharOrigin(text, at, out, out + 8);
    const [x = 0, y = 0] = doubles(2);
    // Where another font stood in for Wingdings, its private codes remain. Of Symbol's, only the bullet is common.
    const isPrivate = code >= 0xf021 && code <= 0xf0ff;
    const font = /^(?:Wingdings|Webdings|Symbol)/.test(run.font) ? run.font : code === 0xf0b7 ? "Symbol" : "Wingdings";
    const shown = isPrivate || run.font.startsWith("Wingdings") ? decodeSymbolFont(sign, font) : sign;
    const [left, right] = [Math.min(one, other), Math.max(one, other)];
    letters.push({ text: shown, left, right, y: upright([x, y])[1], run, space });
    space = "none";
  }
  return { letters, unmapped };
}

function readRun(engine: PdfEngine, text: number, at: number, object: number): TextRun {
  const { api, out, floats } = engine;
  api.FPDFText_GetMatrix(text, at, out);
  const [a = 1, b = 0, c = 0, d = 1] = floats(4);
  const length = api.FPDFText_GetFontInfo(text, at, out, OUT_BYTES, 0);
  const font: string = length > 0 && length <= OUT_BYTES ? api.pdfium.UTF8ToString(out) : "";
  return {
    object,
    size: Math.abs(api.FPDFText_GetFontSize(text, at)) * Math.hypot(c, d) || 1,
    angle: Math.atan2(b, a),
    // The name of a font that is embedded in part starts with six letters and a plus.
    font: font.replace(/^[A-Z]{6}\+/, "").replace(/^(Wingdings)([23])/, "$1 $2"),
    isWhite: readShade(engine, api.FPDFPageObj_GetFillColor, object) === "white",
  };
}

/** Adds the tick boxes that are merely drawn to the fields, and gives the letters that are not part of a field. */
function readTickBoxes(letters: Letter[], { squares, ticks, strokes }: Graphics, { fields }: Annotations): Letter[] {
  const isWithin = (box: PdfBox, { left, right, bottom, top }: PdfBox): boolean =>
    containsPoint(box, (left + right) / 2, (bottom + top) / 2);
  const used = new Set<Letter>();
  for (const square of squares) {
    const inside = letters.filter(({ left, right, y, run }) =>
      containsPoint(square, (left + right) / 2, y + 0.35 * run.size),
    );
    if (fields.some((field) => isWithin(field, square)) || inside.some(({ text }) => !/[x×✓✔✕✖✗✘■●]/i.test(text)))
      continue;
    // On a page with a chart, a square with no label beside it marks a point.
    const isLabelled = letters.some(({ left, y }) =>
      containsPoint({ ...square, left: square.right, right: square.right + 15 }, left, y, 2),
    );
    if (strokes >= CHART_STROKES && !isLabelled) continue;
    for (const letter of inside) used.add(letter);
    fields.push({
      ...square,
      text: inside.length > 0 || ticks.some((tick) => isWithin(square, tick)) ? TICKED : UNTICKED,
    });
  }
  const isBlank = ({ text, left, right, y }: Letter): boolean =>
    text === "_" && fields.some((field) => containsPoint(field, left, y, 4) || containsPoint(field, right, y, 4));
  return letters.filter((letter) => !used.has(letter) && !isBlank(letter));
}

function joinLetters(letters: readonly Letter[], graphics: Graphics, { fields, struck }: Annotations): Span[] {
  const strikes = [...graphics.rules.filter(({ left, right, bottom, top }) => right - left > top - bottom), ...struck];
  const walls = [...graphics.rules.filter(({ left, right, bottom, top }) => top - bottom > right - left), ...fields];
  const spans: Span[] = [];
  let visible: Letter[] = [];
  let last: Letter | undefined;
  for (const letter of letters) {
    const { left, right, y, run, space } = letter;
    const [x, middle] = [(left + right) / 2, y + 0.35 * run.size];
    let span = spans.at(-1);
    const gap = span ? Math.max(left - span.right, span.left - right) : 0;
    const size = Math.max(run.size, span?.size ?? 0);
    // Bold and shadows are faked by printing a word twice.
    const isTwin = (other: Letter): boolean =>
      other.run !== run && other.text === letter.text && Math.hypot(other.left - left, other.y - y) < 0.15 * size;
    if (span && x < span.right && visible.some(isTwin)) continue;
    // Justified text stretches its typed spaces.
    const widest = space === "typed" && last?.run === run ? 2 : 0.9;
    const lastX = last ? (last.left + last.right) / 2 : x;
    const isWalled = walls.some(
      (wall) => lastX < wall.left && wall.left <= x && containsPoint(wall, wall.left, middle),
    );
    const isBack =
      last !== undefined && last.run !== run && left < last.left - size && !/[\u0590-\u08ff]/.test(span?.plain ?? "");
    if (!span || gap > widest * size || Math.abs(y - span.y) > 0.6 * size || isWalled || isBack) {
      span = { text: "", plain: "", left, right, y, size: run.size };
      spans.push(span);
      visible = [];
    }
    const before = span.plain !== "" && space !== "none" && (space === "typed" || gap > 0.08 * size) ? " " : "";
    const look = {
      struck: strikes.some((box) => containsPoint(box, x, middle, box.top - box.bottom > 4 ? 0 : 0.2 * run.size)),
      hidden: isHidden(graphics, run, x, middle),
      raised: run.size < 0.85 * span.size && y > span.y + 0.2 * span.size,
    };
    span.text += before + markStyle(letter.text, look);
    span.plain += before + letter.text;
    [span.left, span.right] = [Math.min(span.left, left), Math.max(span.right, right)];
    if (run.size > span.size) [span.y, span.size] = [y, run.size];
    if (!look.hidden) visible.push(letter);
    last = letter;
  }
  return spans;
}

/** Painted over in white or black, or white on white. */
function isHidden({ patches, textOrder }: Graphics, { object, isWhite }: TextRun, x: number, y: number): boolean {
  const order = textOrder.get(object) ?? Infinity;
  const here = patches.filter((patch) => containsPoint(patch, x, y));
  const covers = here.filter((patch) => patch.order > order && patch.top - patch.bottom < COVER_POINTS);
  return (
    covers.some(({ kind }) => kind === "white" || kind === "black") ||
    (isWhite && here.every(({ kind }) => kind === "white"))
  );
}

function nameArtwork({ patches, strokes }: Graphics, letters: readonly Letter[]): string {
  const hasPicture = patches.some(
    ({ kind, left, right, bottom, top }) =>
      kind === "picture" && Math.min(right - left, top - bottom) >= PICTURE_POINTS,
  );
  // A chart's bars hold no text. A table's shaded cells do, or are level with one that does.
  const shaded = patches.filter(({ kind }) => kind === "colour" || kind === "black");
  const level = ({ bottom, top }: PdfBox): string => `${Math.round(bottom)} ${Math.round(top)}`;
  const written = new Set(
    shaded.filter((box) => letters.some(({ left, y }) => containsPoint(box, left + 1, y))).map(level),
  );
  const bars = new Set(shaded.map(level).filter((each) => !written.has(each))).size;
  return (
    (hasPicture ? markUnread("a picture") : "") +
    (strokes + bars >= CHART_STROKES ? markUnread("a drawing or a chart") : "")
  );
}
