/** The worker. Its first message is the compiled core, and each later one is a question. */

import { Instance } from "./core/instance";

let started: Promise<Instance> | undefined;

self.onmessage = async ({ data }) => {
  if (!started) {
    started = Instance.of(data);
    return;
  }
  try {
    const core = await started;
    postMessage({ ...core.call(data), bytes: core.bytes });
  } catch (error) {
    postMessage({ error: `the search failed (${error})`, bytes: Number.POSITIVE_INFINITY });
  }
};
