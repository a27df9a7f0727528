/** The worker. Each message is a question, beside the compiled `module`. */

import { Instance } from "./core/instance";

let started: Promise<Instance> | undefined;

self.onmessage = async ({ data: { module, ...question } }) => {
  try {
    started ??= Instance.of(module, (part) => postMessage({ part }));
    const core = await started;
    postMessage({ ...core.call(question), bytes: core.bytes });
  } catch (error) {
    postMessage({ error: `the search failed (${error})`, bytes: Number.POSITIVE_INFINITY });
  }
};
