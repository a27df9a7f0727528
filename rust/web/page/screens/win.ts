/** A win: the pack leaps from the foundations into a wreath around the score. */

import { animate, byId, counted, html, icon } from "../dom";
import { provedPar, type Rating } from "../game/rating";
import { streak } from "../game/scores";
import type { Session } from "../game/session";
import { face, PACK } from "../table/cards";

export function showWin(session: Session, rating: Rating): void {
  const { view, day } = session;
  const scene = byId("win");
  const isNew = scene.hidden;
  scene.hidden = !view.isWon;
  document.body.classList.toggle("won", view.isWon);
  if (!view.isWon) return;

  const par = provedPar(rating);
  const over = par === null ? null : view.moves - par;
  const { isOwn, isUnaided } = view;
  const lines = [
    counted(view.moves, "move") +
      (over === null ? "" : over ? `, ${over} over par` : ": that is par"),
    isOwn && (isUnaided ? "Without advice" : "With advice"),
    isOwn && day && streak().days > 1 && `${streak().days} days in a row`,
  ];
  const stars = [true, isUnaided, isUnaided && over === 0];
  byId("stars").replaceChildren(
    ...(isOwn ? stars : []).map((has) => icon("star", has ? "earned" : "")),
  );
  byId("verdict").textContent = isOwn ? "You won!" : "Solved";
  byId("score").replaceChildren(...lines.flatMap((line) => (line ? [html("p", {}, line)] : [])));
  if (isNew) celebrate();
}

function celebrate(): void {
  const cards = PACK.map((card, i) =>
    html("div", { style: `--turn: ${i / (PACK.length + 1)}turn` }, face(card)),
  );
  byId("wreath").replaceChildren(...cards);
  const leap = {
    duration: 900,
    easing: "cubic-bezier(.2, 1.35, .4, 1)",
    fill: "backwards",
  } as const;
  cards.forEach((card, i) => {
    const from = { transform: "rotate(-.4turn) translateY(0) scale(.2)", opacity: 0, offset: 0 };
    animate(card, [from], { ...leap, delay: 450 + 20 * i });
  });
  const turning = { duration: 9000, easing: "cubic-bezier(.1, .5, .2, 1)" };
  animate(byId("wreath"), { rotate: ["-1turn", "0turn"] }, turning);
  animate(byId("result"), { scale: [0.4, 1], opacity: [0, 1] }, { ...leap, delay: 1000 });
}
