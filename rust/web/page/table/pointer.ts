/** Taps and drags, by finger or mouse. */

import type { Move } from "../core/calls";
import { byId } from "../dom";
import { apart, isEcho } from "../echoes";
import { letGo, lift, type Player, type Spot, spotOf } from "./hand";
import { COLUMNS } from "./layout";
import type { Table } from "./table";

/** Cards follow a press that strays by so many pixels. */
const SLOP = 8;
/** But it is a tap until it strays by so many: the first wherever it ends, the second in its column. */
const SLIDE = { anywhere: 15, inColumn: 28 };
/** While costs are shown, a press of this length only looks at them. */
const LOOK_MS = 400;

interface Press {
  down: PointerEvent;
  spot: Spot;
  /** The position that was pressed. If it changes under the finger, the press is void. */
  line: string | undefined;
  /** The farthest that it has strayed. */
  strayed: number;
  /** Where the cards can go, once they are being dragged. */
  moves?: Move[];
}

export function listenToPointer(table: Table, player: Player): void {
  const { box } = table;
  let press: Press | null = null;
  /** The release of the last tap that moved cards. */
  let lastTap: PointerEvent | null = null;
  let touchedAt = Number.NEGATIVE_INFINITY;

  /** The move that letting go would make: to the legal place that the cards mostly cover, if any. */
  function aim({ down, spot, moves = [] }: Press, event: PointerEvent): Move | null {
    const up = moves.find(([, dst]) => dst === null);
    const { x, y, right } = box.getBoundingClientRect();
    const homes = byId("homes").getBoundingClientRect();
    if (up && event.y < homes.bottom && (event.y < y || event.x > right)) return up;
    const cards = spot.column + (event.x - down.x) / table.layout.pitch;
    const [covered, finger] = [Math.round(cards), Math.round(table.layout.across(event.x - x))];
    if (covered === spot.column) return null;
    const to = (column: number) => moves.find(([, dst]) => dst === column);
    const touched = moves.find(([, dst]) => dst !== null && Math.abs(dst - cards) < 0.8);
    const refused: Move | null =
      covered >= 0 && covered < COLUMNS ? [spot.column, covered, spot.count] : null;
    return to(covered) ?? to(finger) ?? touched ?? refused;
  }

  function end(): void {
    if (!press) return;
    const wasDragging = press.moves;
    press = null;
    letGo(table);
    if (wasDragging) table.putBack();
  }

  function tap({ down, spot, line }: Press, up: PointerEvent): void {
    const isLook = table.prices.areShown && up.timeStamp - down.timeStamp > LOOK_MS;
    // The second half of a double tap would move the card that the first half uncovered.
    if (isLook || (lastTap && isEcho(lastTap, down))) return;
    player.tap(spot);
    lastTap = line === table.view?.line ? null : up;
  }

  box.onpointerdown = (down) => {
    touchedAt = down.timeStamp;
    // On a Mac, a click with Control opens a menu, and no release follows.
    if (!down.isPrimary || down.button !== 0 || down.ctrlKey) return;
    player.takeOver();
    const spot = spotOf(table, down.target);
    if (!spot?.count) return;
    press = { down, spot, line: table.view?.line, strayed: 0 };
    box.setPointerCapture(down.pointerId);
    letGo(table);
    if (table.prices.areShown) lift(table, spot);
    for (const card of table.pile(spot.column, spot.count)) card.classList.add("held");
  };

  box.onpointermove = (event) => {
    if (event.pointerId !== press?.down.pointerId) return;
    const { down, spot } = press;
    const missedRelease = event.pointerType === "mouse" && event.buttons === 0;
    if (press.line !== table.view?.line || missedRelease) return end();
    press.strayed = Math.max(press.strayed, apart(event, down));
    if (!press.moves) {
      if (press.strayed < SLOP) return;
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

  box.onpointerup = (up) => {
    touchedAt = up.timeStamp;
    if (up.pointerId !== press?.down.pointerId) return;
    const done = press;
    if (done.line !== table.view?.line) return end();
    const move = done.strayed >= SLIDE.anywhere && aim(done, up);
    if (move) {
      press = lastTap = null;
      letGo(table);
      return player.move(move);
    }
    end();
    if (done.strayed < SLIDE.inColumn) tap(done, up);
  };

  box.onpointercancel = end;
  addEventListener("blur", end);
  // A second finger, wherever it lands, makes a pinch, and that is the browser's.
  addEventListener("pointerdown", end, { capture: true });
  box.oncontextmenu = (event) => {
    if (press && press.down.pointerType !== "mouse") event.preventDefault();
    else end();
  };
  // A quick drag would count as a fling, after which Chromium swallows the next tap.
  box.addEventListener("touchmove", (event) => {
    if (press?.moves && event.cancelable) event.preventDefault();
  });
  // The click that follows a touch would land on any button that the move has put under the finger.
  box.addEventListener("touchend", (event) => event.cancelable && event.preventDefault());

  // A screen reader clicks with no pointer before it.
  box.onclick = (event) => {
    const spot = spotOf(table, event.target);
    const isAlone = event.detail === 0 || event.timeStamp - touchedAt > 1000;
    if (!isAlone || !spot?.count) return;
    player.takeOver();
    player.tap(spot);
  };
}
