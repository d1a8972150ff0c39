import fc from "fast-check";
import { expect, it } from "vitest";
import { CARD, layOut } from "./seating-layout.js";

it("keeps every card on the page, clear of the table and of every other card", () => {
  const text = fc.nat(40).map((words) => `Name ${"word 字字 ".repeat(words)}`);
  const sitters = fc.array(fc.record({ name: text, stance: text }), { minLength: 2, maxLength: 50, size: "max" });
  fc.assert(
    fc.property(sitters, (all) => {
      const { places, radius, seatSize, halfWidth, top, bottom } = layOut(all);
      expect(places.map(({ sitter }) => sitter)).toEqual(all);
      for (const a of places) {
        const nearest = (from: number, length: number) => Math.max(from, -from - length, 0);
        expect(Math.hypot(nearest(a.x, CARD.width), nearest(a.y, a.height))).toBeGreaterThan(radius + seatSize);
        expect(a.x > -halfWidth && a.x + CARD.width < halfWidth && a.y >= top && a.y + a.height <= bottom).toBe(true);
        const touching = places.filter(
          (b) => Math.abs(a.x - b.x) < CARD.width && a.y < b.y + b.height && b.y < a.y + a.height,
        );
        expect(touching).toHaveLength(1);
      }
    }),
    { seed: 1, numRuns: 30 },
  );
});
