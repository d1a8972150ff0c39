import { type ArchivePart, openMainPart, readArchive } from "./archive.js";
import { nameDrawing } from "./drawing.js";
import { writeFormula } from "./formula.js";
import { toTableBlocks } from "./grid.js";
import { decodeSymbolFont, markComment, markStyle } from "./marks.js";
import { formatNumber } from "./numbering.js";
import { joinBlocks, type TextBlock } from "./passages.js";
import { child, children, type Element, findAll, innerText, isTrue } from "./xml.js";

export function readSlides(file: string, bytes: Uint8Array): TextBlock[] {
  return readArchive(file, bytes, (open) => {
    const deck = openMainPart(open, "presentation");
    const authors = [...deck.linked("commentAuthors"), ...deck.linked("authors")].flatMap(({ root }) => children(root));
    const first = Number(deck.root?.attributes.firstSlideNum ?? 1);
    return children(child(deck.root, "sldIdLst")).flatMap(({ attributes }, index) => {
      const [slide] = deck.linked(Object.entries(attributes).find(([key]) => key.endsWith(":id"))?.[1]);
      if (!slide?.root) throw new Error("A slide is missing.");
      const hidden = !isTrue(slide.root.attributes.show ?? "1");
      const part = `slide ${first + index}`;
      const read = (page: ArchivePart): TextBlock[] => readShapes(file, child(page.root, "cSld", "spTree"), hidden);
      const comments = slide
        .linked("comments")
        .flatMap(({ root }) => children(root).flatMap((each) => [each, ...findAll(each, "reply")]))
        .map((each) => {
          const author = authors.find(({ attributes }) => attributes.id === each.attributes.authorId);
          const text = innerText(child(each, "text")) + joinBlocks(readParagraphs(child(each, "txBody"), false));
          return { text: markComment(author?.attributes.name, text) };
        });
      const notes = slide.linked("notesSlide").flatMap(read);
      return [
        ...[...read(slide), ...comments].map((block) => ({ ...block, part })),
        ...notes.map((block) => ({ ...block, part: `notes of ${part}` })),
      ];
    });
  });
}

/** In the order that a screen reader takes them, but with the title first. */
function readShapes(file: string, group: Element | undefined, allHidden: boolean): TextBlock[] {
  const role = (shape: Element): string => child(shape, "nvSpPr", "nvPr", "ph")?.attributes.type ?? "";
  const isTitle = (shape: Element): number => Number(/^(?:ctrT|t)itle$/.test(role(shape)));
  return children(group)
    .filter((shape) => role(shape) !== "sldNum")
    .sort((a, b) => isTitle(b) - isTitle(a))
    .flatMap((shape) => {
      const hidden = allHidden || isTrue(child(children(shape)[0], "cNvPr")?.attributes.hidden);
      if (shape.name === "grpSp") return readShapes(file, shape, hidden);
      if (shape.name === "AlternateContent") return readShapes(file, children(shape)[0], hidden);
      const rows = findAll(shape, "tr").map((row) =>
        children(row, "tc")
          .filter(({ attributes }) => !isTrue(attributes.hMerge) && !isTrue(attributes.vMerge))
          .map((cell) => ({
            blocks: readParagraphs(child(cell, "txBody"), hidden),
            across: Number(cell.attributes.gridSpan ?? 1),
            down: Number(cell.attributes.rowSpan ?? 1),
          })),
      );
      return [
        ...readParagraphs(child(shape, "txBody"), hidden),
        ...toTableBlocks(file, rows),
        { text: nameDrawing(shape) },
      ];
    });
}

/** The text of a shape, on a slide or on a sheet. */
export function readParagraphs(body: Element | undefined, hidden: boolean): TextBlock[] {
  const counts: number[] = [];
  return children(body, "p").map((paragraph) => {
    const text = children(paragraph)
      .map((run) => {
        if (run.name === "br") return " ";
        const { strike = "noStrike", baseline } = child(run, "rPr")?.attributes ?? {};
        const font = child(run, "rPr", "sym")?.attributes.typeface;
        const words = innerText(child(run, "t")).replace(/[\uf021-\uf0ff]/g, (sign) => decodeSymbolFont(sign, font));
        const look = { hidden, struck: strike !== "noStrike", raised: Number.parseFloat(baseline ?? "0") > 0 };
        return markStyle(run.name === "m" ? writeFormula(children(run)[0]) : words, look);
      })
      .join("");
    if (text.trim() === "") return { text };
    const level = Math.min(8, Math.abs(Math.trunc(Number(child(paragraph, "pPr")?.attributes.lvl)) || 0));
    const { type, startAt = "1" } = child(paragraph, "pPr", "buAutoNum")?.attributes ?? {};
    const count = counts[level] ?? 0;
    counts.length = level;
    if (type === undefined) return { text };
    counts[level] = count + 1;
    const format = { alphaLc: "a", alphaUc: "A", romanLc: "i", romanUc: "I" }[type.slice(0, 7)] ?? "1";
    const number = formatNumber(Number(startAt) + count, format);
    return { text: `${type.endsWith("Both") ? "(" : ""}${number}${type.includes("Paren") ? ")" : "."} ${text}` };
  });
}
