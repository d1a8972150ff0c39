import type { ArchivePart } from "./archive.js";
import { decodeSymbolFont } from "./marks.js";
import { countItem, type NumberingLevel } from "./numbering.js";
import { child, children, type Element, isEnabled, isTrue } from "./xml.js";

/** What Word's paragraphs get from their styles and lists. */
export interface WordStyles {
  /** A style and those that it is based on, nearest first. Without an id, the default for paragraphs. */
  lineage(id: string | undefined): Element[];
  /** Counts a paragraph with these properties, and gives its number or its tick box, if it has one. */
  count(properties: Element | undefined, lineage: readonly Element[]): string;
}

const LEVELS = [0, 1, 2, 3, 4, 5, 6, 7, 8];

export function getSetting(parent: Element | undefined, ...path: string[]): string | undefined {
  return child(parent, ...path)?.attributes.val;
}

function indexByAttribute(elements: readonly Element[], name: string): Map<string | undefined, Element> {
  return new Map(elements.map((each) => [each.attributes[name], each]));
}

export function readWordStyles(main: ArchivePart): WordStyles {
  const all = children(main.linked("styles")[0]?.root, "style");
  const styles = indexByAttribute(all, "styleId");
  const usual = all.find(({ attributes }) => attributes.type === "paragraph" && isTrue(attributes.default));
  const numbering = main.linked("numbering")[0]?.root;
  const lists = indexByAttribute(children(numbering, "num"), "numId");
  const definitions = indexByAttribute(children(numbering, "abstractNum"), "abstractNumId");
  // Lists with one definition share their counts; a list restarts only where it overrides a start.
  const counts = new Map<Element, (number | undefined)[]>();
  const restarted = new Set<Element>();

  function lineage(id: string | undefined): Element[] {
    const found: Element[] = [];
    let style = id === undefined ? usual : styles.get(id);
    for (; style && !found.includes(style); style = styles.get(getSetting(style, "basedOn") ?? "")) found.push(style);
    return found;
  }

  function findDefinition(listId: string | undefined): Element | undefined {
    return definitions.get(getSetting(lists.get(listId), "abstractNumId"));
  }

  function count(properties: Element | undefined, lineage: readonly Element[]): string {
    const sources = [properties, ...lineage.map((style) => child(style, "pPr"))];
    const inherited = (name: string): string | undefined =>
      sources.map((each) => getSetting(each, "numPr", name)).find((value) => value !== undefined);
    const listId = inherited("numId");
    const own = findDefinition(listId);
    if (listId === undefined || !own) return "";
    const linked = styles.get(getSetting(own, "numStyleLink") ?? "");
    const definition = (linked && findDefinition(getSetting(linked, "pPr", "numPr", "numId"))) ?? own;

    const overrides = indexByAttribute(children(lists.get(listId), "lvlOverride"), "ilvl");
    const defined = indexByAttribute(children(definition, "lvl"), "ilvl");
    const elements = LEVELS.map((at) => child(overrides.get(`${at}`), "lvl") ?? defined.get(`${at}`));
    const levels = elements.map((each, at) => each && readLevel(each, overrides.get(`${at}`)));
    const ofStyle = lineage
      .map((style) => elements.findIndex((each) => getSetting(each, "pStyle") === style.attributes.styleId))
      .find((at) => at >= 0);
    const at = Number(getSetting(properties, "numPr", "ilvl") ?? ofStyle ?? inherited("ilvl") ?? 0);
    const level = levels[at];
    if (!level) return "";

    const current = counts.get(definition) ?? [];
    counts.set(definition, current);
    const override = overrides.get(`${at}`);
    if (override && child(override, "startOverride") && !restarted.has(override)) {
      restarted.add(override);
      current[at] = undefined;
    }
    const label = countItem(current, levels, at);
    if (level.format !== "bullet") return label;
    return decodeSymbolFont(label, child(elements[at], "rPr", "rFonts")?.attributes.ascii).replace(/[^☐☑☒✓✔✗✘]/g, "");
  }

  return { lineage, count };
}

function readLevel(level: Element, override: Element | undefined): NumberingLevel {
  const restart = getSetting(level, "lvlRestart");
  return {
    format: getSetting(level, "numFmt") ?? "decimal",
    template: getSetting(level, "lvlText") ?? "",
    start: Number(getSetting(override, "startOverride") ?? getSetting(level, "start") ?? 0),
    restartsAbove: restart === undefined ? undefined : Number(restart),
    isLegal: isEnabled(child(level, "isLgl")),
  };
}
