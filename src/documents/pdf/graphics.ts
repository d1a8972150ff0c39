import { enclosePoints, type PdfBox, type PdfEngine, type PdfPoint } from "./engine.js";

/** A filled shape or a picture. `order` says what is painted over what. */
export interface PaintedArea extends PdfBox {
  readonly order: number;
  readonly kind: "white" | "black" | "colour" | "picture";
}

/** What is drawn on a page, besides its text. */
export interface Graphics {
  /** Level and upright lines. */
  readonly rules: PdfBox[];
  readonly patches: PaintedArea[];
  /** The order in which each of PDFium's text objects is painted. */
  readonly textOrder: Map<number, number>;
  /** Small outlined squares, and the small marks that may tick them. */
  readonly squares: PdfBox[];
  readonly ticks: PdfBox[];
  paths: number;
  /** Curves and slanted lines of some size, as a chart or a signature has and a table has not. */
  strokes: number;
}

type Transform = (point: PdfPoint) => PdfPoint;

const [TEXT, PATH, FORM] = [1, 2, 5];
const [LINE_TO, MOVE_TO] = [0, 2];
const THIN = 3;
const STROKE_LENGTH = 10;
const TICK_BOX_POINTS = 22;
/** Every letter is tried against every shape, and a page with more shapes than this is a map or a plan. */
const MOST_SHAPES = 2000;

export function readGraphics(engine: PdfEngine, page: number, upright: Transform): Graphics {
  const { api, out, floats } = engine;
  const graphics: Graphics = {
    rules: [],
    patches: [],
    textOrder: new Map(),
    squares: [],
    ticks: [],
    paths: 0,
    strokes: 0,
  };
  let order = 0;

  function visit(object: number, outer: Transform): void {
    const type = api.FPDFPageObj_GetType(object);
    order += 1;
    if (type === TEXT) graphics.textOrder.set(object, order);
    if (
      type === TEXT ||
      (type !== FORM && graphics.rules.length + graphics.patches.length + graphics.ticks.length > MOST_SHAPES)
    )
      return;
    api.FPDFPageObj_GetMatrix(object, out);
    const [a = 1, b = 0, c = 0, d = 1, e = 0, f = 0] = floats(6);
    const move: Transform = ([x, y]) => outer([a * x + c * y + e, b * x + d * y + f]);
    if (type === PATH) readPath(engine, object, move, order, graphics);
    else if (type === FORM) {
      for (let at = 0; at < api.FPDFFormObj_CountObjects(object); at++)
        visit(api.FPDFFormObj_GetObject(object, at), move);
    } else {
      api.FPDFPageObj_GetBounds(object, out, out + 4, out + 8, out + 12);
      const [left = 0, bottom = 0, right = 0, top = 0] = floats(4);
      graphics.patches.push({ ...enclosePoints([outer([left, bottom]), outer([right, top])]), order, kind: "picture" });
    }
  }

  for (let at = 0; at < api.FPDFPage_CountObjects(page); at++) visit(api.FPDFPage_GetObject(page, at), upright);
  return graphics;
}

/** The shade of the colour that `get` writes: white or black only if nothing shows through it. */
export function readShade(
  { out, integers }: PdfEngine,
  get: (object: number, red: number, green: number, blue: number, alpha: number) => boolean,
  object: number,
): "white" | "black" | "colour" {
  if (!get(object, out, out + 4, out + 8, out + 12)) return "colour";
  const [red = 0, green = 0, blue = 0, alpha = 0] = integers(4);
  if (alpha < 255) return "colour";
  return Math.min(red, green, blue) > 250 ? "white" : Math.max(red, green, blue) < 20 ? "black" : "colour";
}

function readPath(engine: PdfEngine, path: number, move: Transform, order: number, graphics: Graphics): void {
  const { api, out, floats, integers } = engine;
  graphics.paths += 1;
  api.FPDFPath_GetDrawMode(path, out, out + 4);
  const [isFilled, hasStroke] = integers(2);
  const isStroked = hasStroke && readShade(engine, api.FPDFPageObj_GetStrokeColor, path) !== "white";
  const shade = readShade(engine, api.FPDFPageObj_GetFillColor, path);

  const figures: PdfPoint[][] = [];
  let strokes = 0;
  let isPlain = !api.FPDFPageObj_HasTransparency(path);
  for (let at = 0; at < Math.min(MOST_SHAPES, api.FPDFPath_CountSegments(path)); at++) {
    const segment = api.FPDFPath_GetPathSegment(path, at);
    const type = api.FPDFPathSegment_GetType(segment);
    api.FPDFPathSegment_GetPoint(segment, out, out + 4);
    const [x = 0, y = 0] = floats(2);
    const [point, last] = [move([x, y]), figures.at(-1)?.at(-1)];
    if (type === MOVE_TO || !last) {
      figures.push([point]);
      continue;
    }
    figures.at(-1)?.push(point);
    const step = enclosePoints([last, point]);
    if (type === LINE_TO && isThin(step)) {
      if (isStroked) graphics.rules.push(step);
    } else {
      isPlain = false;
      if (Math.hypot(step.right - step.left, step.top - step.bottom) > STROKE_LENGTH) strokes += 1;
    }
  }
  const whole = enclosePoints(figures.flat());
  const [width, height] = [whole.right - whole.left, whole.top - whole.bottom];
  if (Math.min(width, height) > THIN && Math.max(width, height) <= TICK_BOX_POINTS) {
    const isOutline = isStroked && (!isFilled || shade === "white") && (figures[0]?.length ?? 0) >= 4;
    if (isPlain && isOutline && width >= 7 && Math.abs(width - height) < 1.5) graphics.squares.push(whole);
    else if (!isPlain) graphics.ticks.push(whole);
  } else graphics.strokes += strokes;
  for (const box of isFilled ? figures.map(enclosePoints) : []) {
    // Only a lone, opaque rectangle is sure to cover all of its box.
    const kind = isPlain && figures.length === 1 && (figures[0]?.length ?? 0) <= 5 ? shade : "colour";
    if (!isThin(box)) graphics.patches.push({ ...box, order, kind });
    else if (shade !== "white") graphics.rules.push(box);
  }
}

function isThin({ left, right, bottom, top }: PdfBox): boolean {
  return right - left <= THIN || top - bottom <= THIN;
}
