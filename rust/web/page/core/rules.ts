/** The core on the page's own thread, where it answers for the rules and never searches. */

import { byId } from "../dom";
import type { Reply, Rules } from "./calls";
import { Instance } from "./instance";

/** The core's "no". Its message is a sentence without the capital and the full stop. */
export class Refusal extends Error {}

export let compiled: WebAssembly.Module;
let instance: Instance;

/** For browsers from before 2025, which lack the much quicker `Uint8Array.fromBase64`. */
function decode(base64: string): Uint8Array<ArrayBuffer> {
  const text = atob(base64);
  const bytes = new Uint8Array(text.length);
  for (let i = 0; i < text.length; i++) bytes[i] = text.charCodeAt(i);
  return bytes;
}

export async function loadCore(): Promise<void> {
  const { fromBase64 = decode } = Uint8Array as { fromBase64?: typeof decode };
  const packed = new Response(fromBase64(byId("core").textContent)).body;
  const unpacked = packed?.pipeThrough(new DecompressionStream("gzip"));
  const headers = { "Content-Type": "application/wasm" };
  compiled = await WebAssembly.compileStreaming(new Response(unpacked, { headers }));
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
