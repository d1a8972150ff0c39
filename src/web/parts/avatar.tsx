import { type CSSProperties, createContext, type ReactNode, use } from "react";

/** The place of each actor in its cast, which gives it its colour. Whoever presides has none. */
export const Cast = createContext<ReadonlyMap<string, number>>(new Map());

const HUES = [250, 40, 155, 325, 90, 205, 10, 290, 125, 65];

export function buildCast(names: readonly string[]): Map<string, number> {
  return new Map(names.map((name, at) => [name, at]));
}

/** Of the first and last words, so that "Executor 1" and "Executor 2" differ. */
function getInitials(name: string): string {
  const words = name.match(/[\p{L}\p{N}][\p{L}\p{M}\p{N}'’]*/gu) ?? [name];
  const chosen = words.length > 1 ? [words[0], words.at(-1)] : words;
  return chosen.map((word = "") => [...word][0]?.toUpperCase() ?? "").join("");
}

export function getHue(index: number | undefined): CSSProperties {
  const hue = index === undefined ? { "--hue": 90, "--chroma": 0.1 } : { "--hue": HUES[index % HUES.length] };
  return hue as CSSProperties;
}

/** With `named`, it stands for the name, and otherwise decorates it. */
export function Avatar({ name, named }: { name: string; named?: boolean }): ReactNode {
  const told = named ? { role: "img", "aria-label": name, title: name } : { "aria-hidden": true };
  return <span className="avatar" style={getHue(use(Cast).get(name))} data-initials={getInitials(name)} {...told} />;
}
