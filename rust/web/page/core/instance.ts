/** One running copy of the core. The page has one, and so has each worker. */

import type { Reply } from "./calls";

interface Exports {
  memory: WebAssembly.Memory;
  request(length: number): number;
  answer(): number;
}

export class Instance {
  private constructor(private readonly exports: Exports) {}

  /** `hear` gets the parts of an answer that a search reports as it goes. */
  static async of(module: WebAssembly.Module, hear?: (part: unknown) => void): Promise<Instance> {
    const report = (start: number) => hear?.(instance.read(start));
    const { exports } = await WebAssembly.instantiate(module, { page: { report } });
    const instance: Instance = new Instance(exports as unknown as Exports);
    return instance;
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
    return this.read(answer()) as Reply;
  }

  /** The JSON at this address, which ends with a zero byte. */
  private read(start: number): unknown {
    const bytes = new Uint8Array(this.exports.memory.buffer, start);
    return JSON.parse(new TextDecoder().decode(bytes.subarray(0, bytes.indexOf(0))));
  }
}
