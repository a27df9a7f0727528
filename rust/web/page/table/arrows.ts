/** The first moves of a plan, as numbered arrows. */

import type { Card, Move } from "../core/calls";
import { svg } from "../dom";
import type { Layout } from "./layout";

/** The words of a hint name at most this many moves, and more arrows would only tangle. */
const MOST_ARROWS = 3;
/** An arrow's number goes to the first of these places along it that hides nothing. */
const PLACES = [0.5, 0.4, 0.6, 0.3, 0.7, 0.2, 0.8, 0.1, 0];
/** If there is none, the arrow sags by so many times more. */
const SAGS = [1, 1.5, 2, 3, 4];

/** A quadratic curve. */
type Curve = [from: DOMPoint, control: DOMPoint, to: DOMPoint];

export function arrows(route: Move[], columns: Card[][], layout: Layout): SVGElement[] {
  const size = Math.min(13, 4 + layout.width / 8);
  const dealt = columns.map((cards) => cards.length);
  const numbers: DOMPoint[] = [];
  const isClear = (at: DOMPoint) =>
    layout.isClear(at, size * 1.1, dealt) &&
    numbers.every(({ x, y }) => Math.hypot(x - at.x, y - at.y) > size * 2.4);

  const drawn = ends(route.slice(0, MOST_ARROWS), dealt, layout).map(([from, to], step) => {
    const sag = layout.height * (0.75 + 0.3 * step) + Math.abs(to.x - from.x) * 0.12;
    const clearPlace = (it: Curve) =>
      route.length > 1 ? PLACES.map((t) => along(it, t)).find(isClear) : undefined;
    const curves = SAGS.map((times) => sagging(from, to, sag * times, layout.bottom - size * 1.2));
    const curve = curves.find(clearPlace) ?? (curves[0] as Curve);
    const number = clearPlace(curve);
    if (number) numbers.push(number);
    const group = (kind: string, shapes: SVGElement[]) =>
      svg("g", { class: step ? kind : `${kind} first`, style: `--size: ${size}px` }, ...shapes);
    return {
      arrow: group("arrow", arrow(curve, size)),
      badge: number && group("badge", badge(number, step, size)),
    };
  });
  // The first arrow lies over the others, and the numbers over them all.
  return [...drawn.map((it) => it.arrow).reverse(), ...drawn.flatMap((it) => it.badge ?? [])];
}

/** Where each move begins and ends. Cards that an earlier move carried are taken up where it left them. */
function ends(route: Move[], dealt: number[], layout: Layout): [DOMPoint, DOMPoint][] {
  const lengths = [...dealt];
  const at = (column: number, depth: number) =>
    layout.point(column, depth, Math.max(depth + 1, dealt[column] ?? 0));
  return route.map(([src, dst, count]) => {
    const left = (lengths[src] ?? 0) - count;
    const from = at(src, left);
    lengths[src] = left;
    if (dst === null) return [from, new DOMPoint(from.x, 2)];
    const under = lengths[dst] ?? 0;
    lengths[dst] = under + count;
    return [from, at(dst, Math.max(0, under - 1))];
  });
}

/** An arrow sags, so that it passes below the open cards instead of over their ranks. */
function sagging(from: DOMPoint, to: DOMPoint, sag: number, lowest: number): Curve {
  const wanted = Math.max(from.y, to.y) + (from.x === to.x ? 0 : sag);
  const y = Math.min(wanted, 2 * lowest - (from.y + to.y) / 2);
  return [from, new DOMPoint((from.x + to.x) / 2, y), to];
}

function along([from, control, to]: Curve, t: number): DOMPoint {
  const mix = (a: number, b: number, c: number) => a + t * (2 * (b - a) + t * (a - 2 * b + c));
  return new DOMPoint(mix(from.x, control.x, to.x), mix(from.y, control.y, to.y));
}

function arrow([from, { x, y }, to]: Curve, size: number): SVGElement[] {
  const d = `M${from.x} ${from.y}Q${x} ${y} ${to.x} ${to.y}`;
  const angle = (Math.atan2(to.y - y, to.x - x) * 180) / Math.PI;
  const head = `translate(${to.x} ${to.y}) rotate(${angle}) scale(${size / 8})`;
  return [
    svg("path", { class: "edge", d }),
    svg("path", { class: "line", d }),
    svg("circle", { cx: from.x, cy: from.y, r: size * 0.45 }),
    svg("path", { class: "head", d: "M5 0L-8 6.5L-5.5 0L-8-6.5z", transform: head }),
  ];
}

function badge({ x, y }: DOMPoint, step: number, size: number): SVGElement[] {
  return [svg("circle", { cx: x, cy: y, r: size * 1.1 }), svg("text", { x, y }, `${step + 1}`)];
}
