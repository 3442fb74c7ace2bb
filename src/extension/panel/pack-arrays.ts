type ViewConstructor = new (buffer: ArrayBuffer, byteOffset: number, length: number) => Uint8Array;

const ALIGNMENT = Float64Array.BYTES_PER_ELEMENT;

/**
 * A copy of a message whose typed arrays all lie in one new buffer. VS Code posts an array's whole backing buffer,
 * and counts a message's buffers in one byte: past about 250 of them, arrays silently arrive empty.
 */
export function packArrays<Message>(message: Message): Message {
  const offsets = new Map<Uint8Array, number>();
  let size = 0;
  mapArrays(message, (array) => {
    if (offsets.has(array)) return array;
    offsets.set(array, size);
    size += Math.ceil(array.byteLength / ALIGNMENT) * ALIGNMENT;
    return array;
  });
  if (offsets.size === 0) return message;
  const buffer = new ArrayBuffer(size);
  return mapArrays(message, (array) => {
    const packed = new (array.constructor as ViewConstructor)(buffer, offsets.get(array)!, array.length);
    packed.set(array);
    return packed;
  });
}

/** `Uint8Array` stands for any typed array. */
function mapArrays<Value>(value: Value, map: (array: Uint8Array) => Uint8Array): Value {
  if (ArrayBuffer.isView(value)) return map(value as unknown as Uint8Array) as Value;
  if (Array.isArray(value)) return value.map((item) => mapArrays(item, map)) as Value;
  if (typeof value !== 'object' || value === null) return value;
  const copy = { ...value };
  for (const key in copy) copy[key] = mapArrays(copy[key], map);
  return copy;
}
