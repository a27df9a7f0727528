/** The player's choices. Each has a checkbox of the same id. */

import { byId } from "../dom";
import { shared } from "./storage";

export const settings = { light: false, fourColours: true, finishUnasked: false };

export function loadSettings(changed: () => void): void {
  const stored = shared.read("settings");
  const apply = () => document.body.classList.toggle("four-colours", settings.fourColours);
  for (const name of Object.keys(settings) as (keyof typeof settings)[]) {
    const box = byId<HTMLInputElement>(name);
    if (typeof stored?.[name] === "boolean") settings[name] = stored[name];
    box.checked = settings[name];
    box.onchange = () => {
      settings[name] = box.checked;
      shared.write("settings", { ...shared.read("settings"), [name]: box.checked });
      apply();
      changed();
    };
  }
  apply();
}
