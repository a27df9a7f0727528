/** Small helpers for the document. Text goes in only as text nodes, never as markup. */

export function byId<T extends HTMLElement = HTMLElement>(id: string): T {
  const element = document.getElementById(id);
  if (!element) throw new Error(`the page has no #${id}`);
  return element as T;
}

type Attributes = Record<string, string | number>;

function filled<T extends Element>(
  element: T,
  attributes: Attributes,
  children: (Node | string)[],
) {
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, `${value}`);
  element.append(...children);
  return element;
}

export function html(tag: string, attributes: Attributes = {}, ...children: (Node | string)[]) {
  return filled(document.createElement(tag), attributes, children);
}

export function svg(tag: string, attributes: Attributes = {}, ...children: (Node | string)[]) {
  return filled(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);
}

/** A copy of a symbol of `art.svg`. */
export function icon(name: string, className = "icon"): SVGElement {
  const symbol = byId(`i-${name}`);
  const viewBox = symbol.getAttribute("viewBox") ?? "";
  const shapes = [...symbol.children].map((shape) => shape.cloneNode());
  return svg("svg", { class: className, viewBox, "aria-hidden": "true" }, ...shapes);
}

export function button(action: () => void, ...children: (Node | string)[]): HTMLElement {
  const element = html("button", { type: "button" }, ...children);
  element.onclick = action;
  return element;
}

export function onClick(actions: Record<string, () => void>): void {
  for (const [id, action] of Object.entries(actions)) byId(id).onclick = action;
}

const lessMotion = matchMedia("(prefers-reduced-motion: reduce)");

/** Animates, unless the system asks for less motion. */
export function animate(
  element: Element,
  frames: PropertyIndexedKeyframes | Keyframe[],
  timing: KeyframeAnimationOptions,
): Animation | null {
  return lessMotion.matches ? null : element.animate(frames, timing);
}

export function counted(count: number, noun: string): string {
  return `${count} ${noun}${count === 1 ? "" : "s"}`;
}

export function capitalised(words: string): string {
  return words.charAt(0).toUpperCase() + words.slice(1);
}
