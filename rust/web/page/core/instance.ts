/** One running copy of the core. The page has one, and so has each worker. */

import type { Reply } from "./calls";

interface Exports {
  memory: WebAssembly.Memory;
  request(length: number): number;
  answer(): number;
}

export class Instance {
  private constructor(private readonly exports: Exports) {}

  static async of(module: WebAssembly.Module): Promise<Instance> {
    return new Instance((await WebAssembly.instantiate(module)).exports as unknown as Exports);
  }

  get bytes(): number {
    return this.exports.memory.buffer.byteLength;
  }

  call(request: object): Reply {
    const { memory, request: makeRoom, answer } = this.exports;
    const text = new TextEncoder().encode(JSON.stringify(request));
    // A call may grow the memory, which replaces its buffer, so each address is fetched first.
    const room = makeRoom(text.length);
    new Uint8Array(memory.buffer, room).set(text);
    const start = answer();
    const reply = new Uint8Array(memory.buffer, start);
    return JSON.parse(new TextDecoder().decode(reply.subarray(0, reply.indexOf(0))));
  }
}
