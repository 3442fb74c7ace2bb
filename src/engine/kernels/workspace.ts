import { DataError } from '../errors.js';
import type { Kernels } from './kernels.js';
import { KernelMemory, MOST_BYTES, PAGE } from './memory.js';

export type Precision = 'single' | 'double';
export type Reals = Float32Array | Float64Array;

interface ViewType<View> {
  new (buffer: SharedArrayBuffer, offset: number, length: number): View;
  BYTES_PER_ELEMENT: number;
}

const ALIGNMENT = 32;

// One memory serves every fit of a thread.
let memory: KernelMemory | undefined;
const instances: Partial<Record<Precision, Kernels>> = {};

/** Rounds a length up so that the kernels can take whole vectors. */
export function padded(length: number): number {
  return Math.ceil(length / 8) * 8;
}

/** The kernels, and zeroed arrays that they can reach by `byteOffset`. A new workspace ends the thread's last one. */
export class Workspace {
  private static newest: Workspace | undefined;
  readonly kernels: Kernels;
  readonly realBytes: number;
  private readonly memory = (memory ??= new KernelMemory());
  private words = new Int32Array(this.memory.buffer);
  private used = PAGE;

  /** Lends `work` the memory that the thread's workspace has left, without ending it. */
  static borrow<Result>(work: (workspace: Workspace) => Result): Result {
    const workspace = Workspace.newest ?? new Workspace('single');
    const { used } = workspace;
    try {
      return work(workspace);
    } finally {
      workspace.used = used;
    }
  }

  constructor(readonly precision: Precision) {
    Workspace.newest = this;
    this.realBytes = precision === 'single' ? 4 : 8;
    this.kernels = instances[precision] ??= this.memory.load(precision) as Kernels;
  }

  assertLive(): void {
    if (this !== Workspace.newest) throw new Error('A newer solver has taken over the memory of this one.');
  }

  reals(length: number): Reals {
    return this.precision === 'single' ? this.allocate(Float32Array, length) : this.doubles(length);
  }

  doubles(length: number): Float64Array {
    return this.allocate(Float64Array, length);
  }

  ints(length: number): Int32Array {
    return this.allocate(Int32Array, length);
  }

  /** Its pages cost nothing until they are written. */
  unzeroed<View>(type: ViewType<View>, length: number): View {
    const start = this.reserve(length * type.BYTES_PER_ELEMENT);
    return new type(this.memory.buffer, start, length);
  }

  /** The address of memory that is not zeroed. */
  reserve(bytes: number): number {
    const start = this.used;
    this.used += Math.ceil(bytes / ALIGNMENT) * ALIGNMENT;
    if (this.used > this.memory.buffer.byteLength) this.grow();
    return start;
  }

  /** Zeroes an array of the workspace, or at least its first `length` items, and returns its address. */
  clear(array: Reals, length: number = array.length): number {
    const address = array.byteOffset;
    this.kernels.clear(address, length * array.BYTES_PER_ELEMENT);
    return address;
  }

  /** Presents the rows of an array as dense columns: returns their directory, and the list of them all. */
  listRows(cells: Reals, count: number, length: number): [directory: Int32Array, order: Int32Array] {
    const [directory, order] = [this.ints(3 * count), this.ints(count)];
    for (let row = 0; row < count; row++) {
      directory[3 * row] = cells.byteOffset + row * length * this.realBytes;
      order[row] = row;
    }
    return [directory, order];
  }

  /** Compares two stretches of memory. */
  areEqual(first: number, second: number, bytes: number): boolean {
    const { words } = this;
    for (let at = 0; at < bytes; at += 4) if (words[(first + at) >>> 2] !== words[(second + at) >>> 2]) return false;
    return true;
  }

  private allocate<View extends Reals | Int32Array>(type: ViewType<View>, length: number): View {
    const view = this.unzeroed(type, length);
    this.kernels.clear(view.byteOffset, this.used - view.byteOffset);
    return view;
  }

  private grow(): void {
    if (this.used > MOST_BYTES) {
      throw new DataError('too-large', 'This fit needs more than 4 GB. Use fewer rows, columns or classes.');
    }
    this.memory.growTo(this.used);
    this.words = new Int32Array(this.memory.buffer);
  }
}
