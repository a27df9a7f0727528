/** The light that tells whether the game can still be won. */

import { Searcher } from "../core/searcher";
import { byId, icon } from "../dom";
import { noteHelp } from "../game/keeper";
import type { Session } from "../game/session";
import { settings } from "../game/settings";
import { announce } from "./message";

const LIGHTS = {
  thinking: "Thinking",
  winnable: "Can still be won",
  lost: "Cannot be won",
  unknown: "Unknown",
};

const searcher = new Searcher();

export function showLight(session: Session): void {
  const lamp = byId("lamp");
  const show = (state: keyof typeof LIGHTS) => {
    lamp.dataset.state = state;
    lamp.title = LIGHTS[state];
    lamp.setAttribute("aria-label", LIGHTS[state]);
    lamp.replaceChildren(icon(state));
  };
  searcher.cancel();
  lamp.hidden = !settings.light || session.view.isWon;
  if (lamp.hidden) return;
  show("thinking");
  searcher.ask("isLost", session.view.save).then(
    (isLost) => {
      noteHelp(session, "countVerdict");
      if (isLost) announce(LIGHTS.lost);
      show(isLost ? "lost" : "winnable");
    },
    () => show("unknown"),
  );
}
