const SLAB_BYTES = 1 << 20;

interface ArrayType<T> {
  new (buffer: ArrayBufferLike, byteOffset: number, length: number): T;
  BYTES_PER_ELEMENT: number;
}

/** Hands out arrays in shared memory. Short ones share a buffer, so a wide table does not cost one for each column. */
export class Arena {
  private slab?: SharedArrayBuffer;
  private used = 0;

  allocate<T>(Type: ArrayType<T>, length: number): T {
    const bytes = Math.ceil((length * Type.BYTES_PER_ELEMENT) / 8) * 8;
    if (bytes > SLAB_BYTES / 4) return new Type(new SharedArrayBuffer(bytes), 0, length);
    if (!this.slab || this.used + bytes > SLAB_BYTES) {
      this.slab = new SharedArrayBuffer(SLAB_BYTES);
      this.used = 0;
    }
    this.used += bytes;
    return new Type(this.slab, this.used - bytes, length);
  }
}
