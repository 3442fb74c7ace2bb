import { binaries } from './binaries.generated.js';

interface Memory {
  buffer: SharedArrayBuffer;
  grow(pages: number): number;
}

// The engine is compiled without the DOM's types, which are the ones that declare WebAssembly.
declare const WebAssembly: {
  Memory: new (limits: { initial: number; maximum: number; shared: true }) => Memory;
  Module: new (bytes: Uint8Array) => object;
  Instance: new (module: object, imports: object) => { exports: unknown };
};

/** The first page holds the kernels' constants. */
export const PAGE = 65_536;
const MOST_PAGES = 65_536;
export const MOST_BYTES: number = (MOST_PAGES - 1) * PAGE;

/** A memory for kernels. It is marked shared only because views of it then survive its growth. */
export class KernelMemory {
  private readonly memory: Memory = new WebAssembly.Memory({ initial: 1, maximum: MOST_PAGES, shared: true });
  buffer: SharedArrayBuffer = this.memory.buffer;

  /** Returns the exports of a build of the kernels. */
  load(build: keyof typeof binaries): unknown {
    const bytes = Uint8Array.from(atob(binaries[build]), (character) => character.charCodeAt(0));
    return new WebAssembly.Instance(new WebAssembly.Module(bytes), { env: { memory: this.memory } }).exports;
  }

  growTo(bytes: number): void {
    if (bytes <= this.buffer.byteLength) return;
    // Pages cost nothing until they are touched, and growing is slow.
    this.memory.grow(Math.min(2 * Math.ceil(bytes / PAGE) + 256, MOST_PAGES) - this.buffer.byteLength / PAGE);
    this.buffer = this.memory.buffer;
  }
}
