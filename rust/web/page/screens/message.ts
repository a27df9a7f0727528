/** The panel that speaks to the player. Its `status` holds the words and nothing else. */

import type { Role } from "../core/calls";
import { button, byId, html } from "../dom";
import { withCards } from "../table/cards";

/** The first offer is the main one. */
export type Offer = [label: string, action: () => void];

const LEGEND: [Role, string][] = [
  ["stuck", "never moves"],
  ["buried", "needed, never free"],
  ["needed", "needed"],
];

export function say(words: string, offers: Offer[] = [], roles: Role[] = []): void {
  const hadFocus = byId("offers").contains(document.activeElement);
  const legend = LEGEND.filter(([role]) => roles.includes(role));
  byId("status").replaceChildren(...withCards(words));
  byId("legend").replaceChildren(
    ...legend.map(([role, text]) => html("li", { "data-role": role }, text)),
  );
  byId("offers").replaceChildren(...offers.map(([label, action]) => button(action, label)));
  if (words) byId("words").scrollTop = 0; // This forces a layout.
  byId("message").dataset.state = words ? "said" : "quiet";
  if (hadFocus) (byId("offers").querySelector("button") ?? byId("hint")).focus();
}

export function isQuiet(): boolean {
  return byId("message").dataset.state === "quiet";
}

export function showThinking(): void {
  say("");
  byId("message").dataset.state = "thinking";
}

/** Words for a screen reader alone. */
export function announce(words: string): void {
  byId("announcer").textContent = words;
}

/** A fault that lasts, and so stays in view. */
export function notice(words: string): void {
  if (byId("notice").textContent !== words) byId("notice").textContent = words;
}
