/** The second half of a double tap must not press whatever the first half brought under the finger. */

const WITHIN_MS = 450;
/** How far apart the two halves may land, in pixels. */
const REACH = { finger: 20, mouse: 8 };

export const apart = (a: MouseEvent, b: MouseEvent) => Math.hypot(a.x - b.x, a.y - b.y);

/** Whether `down` comes so soon after the release `up`, and so near it, that the two belong together. */
export function isEcho(up: PointerEvent, down: PointerEvent): boolean {
  const reach = down.pointerType === "mouse" ? REACH.mouse : REACH.finger;
  return down.timeStamp - up.timeStamp < WITHIN_MS && apart(up, down) < reach;
}

/** What a press there would work. An offer is made anew at each step, so its label stands for it. */
function controlAt({ x, y }: MouseEvent): Element | string | null | undefined {
  const control = document.elementFromPoint(x, y)?.closest("button, label, .cards, dialog, main");
  return control?.matches("#offers button") ? control.textContent : control;
}

export function ignoreEchoes(): void {
  let last: { control: unknown; down: PointerEvent; up?: PointerEvent } | undefined;
  let isIgnored = false;
  const ignore = (event: Event) => {
    event.stopPropagation();
    event.preventDefault();
  };
  const listen = <K extends "pointerdown" | "pointerup" | "click">(
    kind: K,
    hear: (event: WindowEventMap[K]) => void,
  ) => addEventListener(kind, hear, { capture: true });

  listen("pointerdown", (down) => {
    isIgnored = !!last?.up && isEcho(last.up, down) && controlAt(last.down) !== last.control;
    if (isIgnored) ignore(down);
    else last = { control: controlAt(down), down };
  });
  listen("pointerup", (up) => {
    if (last && !isIgnored) last.up = up;
  });
  listen("click", (click) => {
    // A click that no pointer made, as the keyboard's, has no count.
    if (isIgnored && click.detail > 0) ignore(click);
    isIgnored = false;
  });
}
