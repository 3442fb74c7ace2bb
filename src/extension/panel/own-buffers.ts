/** Gives each typed array in a message a buffer of its own, in place: a posted array takes its whole buffer along. */
export function ownBuffers(value: unknown): void {
  if (typeof value !== 'object' || value === null) return;
  const parts = value as Record<string, unknown>;
  for (const key of Object.keys(parts)) {
    const part = parts[key];
    if (!ArrayBuffer.isView(part)) ownBuffers(part);
    else if (part.buffer instanceof SharedArrayBuffer || part.byteLength < part.buffer.byteLength) {
      parts[key] = (part as Uint8Array).slice();
    }
  }
}
