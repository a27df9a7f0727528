/** Taps and drags, by finger or mouse. */

import type { Move } from "../core/calls";
import { byId } from "../dom";
import { letGo, lift, type Player, type Spot, spotOf } from "./hand";
import { COLUMNS } from "./layout";
import type { Table } from "./table";

/** A press that strays by fewer pixels is still a tap. */
const SLOP = 8;
const DOUBLE_CLICK_MS = 350;

interface Press {
  down: PointerEvent;
  spot: Spot;
  /** The position that was pressed. If it changes under the finger, the press is void. */
  line: string | undefined;
  /** Where the cards can go, once they are being dragged. */
  moves?: Move[];
}

const apart = (a: MouseEvent, b: MouseEvent) => Math.hypot(a.x - b.x, a.y - b.y);

export function listenToPointer(table: Table, player: Player): void {
  const { box } = table;
  let press: Press | null = null;
  let lastTap: Press | null = null;
  let touchedAt = Number.NEGATIVE_INFINITY;

  /** The move that letting go would make. A legal place attracts cards that overlap it. */
  function aim({ down, spot, moves = [] }: Press, event: PointerEvent): Move | null {
    const up = moves.find(([, dst]) => dst === null);
    const { x, y, right } = box.getBoundingClientRect();
    const homes = byId("homes").getBoundingClientRect();
    if (up && event.y < homes.bottom && (event.y < y || event.x > right)) return up;
    const [finger, carried] = [event.x - x, event.x - down.x];
    const under = Math.round(table.layout.across(finger));
    const card = spot.column + carried / table.layout.pitch;
    const miss = ([, dst]: Move) => (dst === under ? 0 : Math.abs((dst ?? -9) - card));
    const [nearest] = moves.filter((move) => miss(move) < 0.8).sort((a, b) => miss(a) - miss(b));
    if (under === spot.column) return null;
    return nearest ?? (under >= 0 && under < COLUMNS ? [spot.column, under, spot.count] : null);
  }

  function end(): void {
    const wasDragging = press?.moves;
    press = null;
    letGo(table);
    if (wasDragging) table.show();
  }

  box.onpointerdown = (down) => {
    touchedAt = down.timeStamp;
    if (press || down.button !== 0 || player.takeOver()) return;
    const spot = spotOf(table, down.target);
    // The second half of a double click would move the card that the first half uncovered.
    const isEcho =
      lastTap &&
      lastTap.line !== table.view?.line &&
      down.timeStamp - lastTap.down.timeStamp < DOUBLE_CLICK_MS &&
      apart(down, lastTap.down) < 4;
    if (!spot?.count || isEcho) return;
    press = { down, spot, line: table.view?.line };
    box.setPointerCapture(down.pointerId);
    letGo(table);
    for (const card of table.pile(spot.column, spot.count)) card.classList.add("held");
  };

  box.onpointermove = (event) => {
    if (event.pointerId !== press?.down.pointerId) return;
    const { down, spot } = press;
    if (press.line !== table.view?.line) return end();
    if (!press.moves) {
      if (apart(event, down) < SLOP) return;
      if (!player.canLift(spot)) return end();
      press.moves = lift(table, spot);
    }
    for (const card of table.pile(spot.column, spot.count)) {
      const face = card.firstElementChild as HTMLElement;
      for (const motion of face.getAnimations()) motion.finish();
      face.style.transform = `translate(${event.x - down.x}px, ${event.y - down.y}px)`;
    }
    const dst = aim(press, event)?.[1];
    for (let column = 0; column < COLUMNS; column++) {
      table
        .places(column)
        .at(-1)
        ?.classList.toggle("over", column === dst);
    }
  };

  box.onpointerup = (event) => {
    touchedAt = event.timeStamp;
    if (event.pointerId !== press?.down.pointerId) return;
    const { spot, moves, line } = press;
    const move = moves && aim(press, event);
    if (line !== table.view?.line || (moves && !move)) return end();
    lastTap = move ? null : press;
    press = null;
    letGo(table);
    if (move) return player.move(move);
    player.tap(spot);
  };

  box.onpointercancel = end;
  // A quick drag would count as a fling, after which Chromium swallows the next tap.
  box.addEventListener("touchmove", (event) => press && event.cancelable && event.preventDefault());
  // The click that follows a touch would land on any button that the move has put under the finger.
  box.addEventListener("touchend", (event) => event.cancelable && event.preventDefault());

  // A screen reader clicks with no pointer before it.
  box.onclick = (event) => {
    const spot = spotOf(table, event.target);
    const isAlone = event.detail === 0 || event.timeStamp - touchedAt > 1000;
    if (isAlone && spot?.count && !player.takeOver()) player.tap(spot);
  };
}
