/** Starts the page. */

import { loadCore } from "./core/rules";
import { byId, onClick } from "./dom";
import { ignoreEchoes } from "./echoes";
import { loadSettings } from "./game/settings";
import { Dealer } from "./screens/dealer";
import { showLight } from "./screens/light";
import { listenToMenu } from "./screens/menu";
import { notice } from "./screens/message";
import type { Play } from "./screens/play";
import { closeSheets, listenToSheets, openSheet } from "./screens/sheets";

function listenToKeys(play: Play): void {
  const { coach } = play;
  const commands: Record<string, () => void> = {
    h: () => coach.hint(),
    w: () => coach.why(),
    c: () => play.costs.toggle(),
    v: () => play.review.open(),
    b: () => coach.goBack(),
    s: () => coach.watch(),
    u: () => play.undo(),
    r: () => play.redo(),
    p: () => byId("offers").querySelector("button")?.click(),
    m: () => byId("open-menu").click(),
    "?": () => openSheet("rules"),
  };
  document.onkeydown = (event) => {
    if (document.querySelector("dialog[open]") || event.altKey) return;
    let key = event.key.toLowerCase();
    if (event.ctrlKey || event.metaKey) {
      if (key !== "z") return;
      key = event.shiftKey ? "r" : "u";
    }
    commands[key]?.();
    if (commands[key] || play.review.press(event.key) || play.keyboard.press(event.key))
      event.preventDefault();
  };
}

async function start(): Promise<void> {
  const dealer = new Dealer();
  const { play } = dealer;
  play.coach.searcher.prepare(); // The worker starts while the core is unpacked.
  const loading = loadCore();
  loadSettings(() => showLight(play.session));
  await loading;
  await dealer.open();
  ignoreEchoes();
  listenToSheets();
  listenToMenu(dealer);
  listenToKeys(play);
  onClick({
    undo: () => play.undo(),
    redo: () => play.redo(),
    hint: () => play.coach.hint(),
    why: () => play.coach.why(),
    costs: () => play.costs.toggle(),
    "open-rules": () => openSheet("rules"),
  });
  window.onhashchange = () => {
    closeSheets();
    dealer.followAddress();
  };
}

start().catch((error) => notice(`This browser cannot run the game. It may be too old. (${error})`));
