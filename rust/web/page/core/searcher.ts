/** Searches in a worker, one at a time. */

import { byId } from "../dom";
import type { Questions, Reply } from "./calls";
import { compiled, unwrap } from "./rules";

/** WebAssembly never gives memory back, so a worker that has grown past this is replaced. */
const MOST_IDLE_BYTES = 48 << 20;

type Message<Part> = { part: Part } | (Reply & { bytes: number });

let script: string | undefined;

export class Searcher {
  private worker: Worker | null = null;
  private isBusy = false;

  /** Starts the worker ahead of its first question. If it will not start, that question says so. */
  prepare(): void {
    try {
      this.start();
    } catch {}
  }

  private start(): Worker {
    // Only a classic worker made from a blob runs when the page is opened from a file.
    script ??= URL.createObjectURL(
      new Blob([byId("worker").textContent ?? ""], { type: "text/javascript" }),
    );
    if (!this.worker) {
      this.worker = new Worker(script);
      this.worker.onerror = () => this.end(); // The next question tries a new one.
    }
    return this.worker;
  }

  /** Cancels the last question. The promise of a question that is cancelled never settles. */
  async ask<K extends keyof Questions>(
    name: K,
    given: Questions[K]["given"],
    hear?: (part: Questions[K]["part"]) => void,
  ): Promise<Questions[K]["answer"]> {
    this.cancel();
    const worker = this.start();
    this.isBusy = true;
    const reply = await new Promise<Reply>((resolve) => {
      worker.onmessage = ({ data }: MessageEvent<Message<Questions[K]["part"]>>) => {
        if ("part" in data) return hear?.(data.part);
        this.isBusy = false;
        if (data.bytes > MOST_IDLE_BYTES) this.end();
        resolve(data);
      };
      worker.onerror = () => {
        this.end();
        resolve({ error: "this browser would not run the search" });
      };
      worker.postMessage({ module: compiled, [name]: given });
    });
    return unwrap(reply);
  }

  /** A busy worker reads no message, so it is ended. */
  cancel(): void {
    if (this.isBusy) this.end();
  }

  private end(): void {
    if (this.worker) this.worker.onmessage = this.worker.onerror = null;
    this.worker?.terminate();
    this.worker = null;
    this.isBusy = false;
  }
}
