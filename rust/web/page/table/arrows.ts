/** The first moves of a plan, as numbered arrows. */

import type { Card, Move } from "../core/calls";
import { svg } from "../dom";
import type { Layout } from "./layout";

/** The words of a hint name at most this many moves, and more arrows would only tangle. */
const MOST_ARROWS = 3;

export function arrows(route: Move[], columns: Card[][], layout: Layout): SVGElement[] {
  const lengths = columns.map((cards) => cards.length);
  const drawn = route.slice(0, MOST_ARROWS).map(([src, dst, count], step) => {
    // A card that an earlier move has carried is taken up where that move left it.
    const at = (column: number, depth: number) =>
      layout.point(column, depth, Math.max(depth + 1, columns[column]?.length ?? 0));
    const left = (lengths[src] ?? 0) - count;
    const from = at(src, left);
    lengths[src] = left;
    if (dst === null) return arrow(from, new DOMPoint(from.x, 2), step, layout);
    const under = lengths[dst] ?? 0;
    lengths[dst] = under + count;
    return arrow(from, at(dst, Math.max(0, under - 1)), step, layout);
  });
  return drawn.reverse();
}

/** It sags, so that it passes below the open cards instead of over their ranks. */
function arrow(from: DOMPoint, to: DOMPoint, step: number, layout: Layout): SVGElement {
  const size = Math.min(13, 4 + layout.width / 8);
  const sag = layout.height * (0.75 + 0.3 * step) + Math.abs(to.x - from.x) * 0.12;
  const [x, y] = [(from.x + to.x) / 2, Math.max(from.y, to.y) + (from.x === to.x ? 0 : sag)];
  const d = `M${from.x} ${from.y}Q${x} ${y} ${to.x} ${to.y}`;
  const angle = (Math.atan2(to.y - y, to.x - x) * 180) / Math.PI;
  const head = `translate(${to.x} ${to.y}) rotate(${angle}) scale(${size / 8})`;
  const t = 0.5 - 0.15 * step; // Arrows between the same columns keep their numbers apart.
  const along = (a: number, b: number, c: number) => a + t * (2 * (b - a) + t * (a - 2 * b + c));
  const label = { x: along(from.x, x, to.x), y: along(from.y, y, to.y) };
  return svg(
    "g",
    { class: step === 0 ? "arrow first" : "arrow", style: `--size: ${size}px` },
    svg("path", { class: "edge", d }),
    svg("path", { class: "line", d }),
    svg("circle", { cx: from.x, cy: from.y, r: size * 0.45 }),
    svg("path", { class: "head", d: "M5 0L-8 6.5L-5.5 0L-8-6.5z", transform: head }),
    svg("circle", { cx: label.x, cy: label.y, r: size * 1.1 }),
    svg("text", label, `${step + 1}`),
  );
}
