import type { ArchivePart } from "./archive.js";
import { fromSymbolFont } from "./marks.js";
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

export function setting(parent: Element | undefined, ...path: string[]): string | undefined {
  return child(parent, ...path)?.attributes.val;
}

function byAttribute(elements: readonly Element[], name: string): Map<string | undefined, Element> {
  return new Map(elements.map((each) => [each.attributes[name], each]));
}

export function readWordStyles(main: ArchivePart): WordStyles {
  const all = children(main.linked("styles")[0]?.root, "style");
  const styles = byAttribute(all, "styleId");
  const usual = all.find(({ attributes }) => attributes.type === "paragraph" && isTrue(attributes.default));
  const numbering = main.linked("numbering")[0]?.root;
  const lists = byAttribute(children(numbering, "num"), "numId");
  const definitions = byAttribute(children(numbering, "abstractNum"), "abstractNumId");
  // Lists with one definition share their counts; a list restarts only where it overrides a start.
  const counts = new Map<Element, (number | undefined)[]>();
  const restarted = new Set<Element>();

  function lineage(id: string | undefined): Element[] {
    const found: Element[] = [];
    let style = id === undefined ? usual : styles.get(id);
    for (; style && !found.includes(style); style = styles.get(setting(style, "basedOn") ?? "")) found.push(style);
    return found;
  }

  function findDefinition(listId: string | undefined): Element | undefined {
    return definitions.get(setting(lists.get(listId), "abstractNumId"));
  }

  function count(properties: Element | undefined, lineage: readonly Element[]): string {
    const sources = [properties, ...lineage.map((style) => child(style, "pPr"))];
    const inherited = (name: string): string | undefined =>
      sources.map((each) => setting(each, "numPr", name)).find((value) => value !== undefined);
    const listId = inherited("numId");
    const own = findDefinition(listId);
    if (listId === undefined || !own) return "";
    const linked = styles.get(setting(own, "numStyleLink") ?? "");
    const definition = (linked && findDefinition(setting(linked, "pPr", "numPr", "numId"))) ?? own;

    const overrides = byAttribute(children(lists.get(listId), "lvlOverride"), "ilvl");
    const defined = byAttribute(children(definition, "lvl"), "ilvl");
    const elements = LEVELS.map((at) => child(overrides.get(`${at}`), "lvl") ?? defined.get(`${at}`));
    const levels = elements.map((each, at) => each && readLevel(each, overrides.get(`${at}`)));
    const ofStyle = lineage
      .map((style) => elements.findIndex((each) => setting(each, "pStyle") === style.attributes.styleId))
      .find((at) => at >= 0);
    const at = Number(setting(properties, "numPr", "ilvl") ?? ofStyle ?? inherited("ilvl") ?? 0);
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
    return fromSymbolFont(label, child(elements[at], "rPr", "rFonts")?.attributes.ascii).replace(/[^☐☑☒✓✔✗✘]/g, "");
  }

  return { lineage, count };
}

function readLevel(level: Element, override: Element | undefined): NumberingLevel {
  const restart = setting(level, "lvlRestart");
  return {
    format: setting(level, "numFmt") ?? "decimal",
    template: setting(level, "lvlText") ?? "",
    start: Number(setting(override, "startOverride") ?? setting(level, "start") ?? 0),
    restartsAbove: restart === undefined ? undefined : Number(restart),
    isLegal: isEnabled(child(level, "isLgl")),
  };
}
