/** The core on the page's own thread, where it answers for the rules and never searches. */

import { byId } from "../dom";
import type { Reply, Rules } from "./calls";
import { Instance } from "./instance";

/** The core's "no". Its message is a sentence without the capital and the full stop. */
export class Refusal extends Error {}

export let compiled: WebAssembly.Module;
let instance: Instance;

export async function loadCore(): Promise<void> {
  const text = atob(byId("core").textContent?.trim() ?? "");
  const packed = new Uint8Array(text.length);
  for (let i = 0; i < text.length; i++) packed[i] = text.charCodeAt(i);
  const unpacked = new Blob([packed]).stream().pipeThrough(new DecompressionStream("gzip"));
  compiled = await WebAssembly.compile(await new Response(unpacked).arrayBuffer());
  instance = await Instance.of(compiled);
}

export function unwrap<T>(reply: Reply): T {
  if ("error" in reply) throw new Refusal(reply.error);
  return reply.value as T;
}

export function rules<K extends keyof Rules>(
  name: K,
  given: Rules[K]["given"],
): Rules[K]["answer"] {
  return unwrap(instance.call({ [name]: given }));
}

/** What `work` returns, or the refusal that it throws. */
export function attempt<T>(work: () => T): T | Refusal {
  try {
    return work();
  } catch (error) {
    if (error instanceof Refusal) return error;
    throw error;
  }
}
