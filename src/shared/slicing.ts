// A model of 20,000 features takes the extension host too long to post, receive or walk in one piece. So its long lists
// are handled a slice at a time.

const SLICE_ITEMS = 1000;

export function* slicesOf<Item>(items: readonly Item[]): Generator<Item[]> {
  for (let start = 0; start < items.length; start += SLICE_ITEMS) yield items.slice(start, start + SLICE_ITEMS);
}

/** A copy of plain data, with something else in the place of each list that is longer than a slice. */
export function replaceLongLists<Value>(value: Value, replace: (list: unknown[]) => unknown): Value {
  const isLong = (part: object): part is unknown[] => Array.isArray(part) && part.length > SLICE_ITEMS;
  return replaceIn(value, (part) => (isLong(part) ? replace(part) : undefined));
}

interface Slice {
  type: 'slice';
  list: number;
  isFirst: boolean;
  items: unknown[];
}

interface Gap {
  slicedList: number;
  length: number;
}

export type Sliced<Message> = Message | Slice;

/** For a view: the slices go ahead of the message, and `joinSlices` puts them back. */
export function sliceMessage<Message>(message: Message): Sliced<Message>[] {
  const slices: Slice[] = [];
  const rest = replaceLongLists(message, (whole): Gap => {
    const list = slices.length;
    for (const items of slicesOf(whole)) slices.push({ type: 'slice', list, isFirst: slices.length === list, items });
    return { slicedList: list, length: whole.length };
  });
  return [...slices, rest];
}

/** Passes on whole messages. One whose first slices came before the view was loaded is dropped; it will be sent again. */
export function joinSlices<Message extends { type: string }>(
  receive: (message: Message) => void,
): (part: Sliced<Message>) => void {
  const lists = new Map<number, unknown[]>();
  return (part) => {
    if (part.type === 'slice') {
      const { list, isFirst, items } = part as Slice;
      if (isFirst) lists.set(list, []);
      return void lists.get(list)?.push(...items);
    }
    let isWhole = true;
    const message = replaceIn(part, (value) => {
      if (!('slicedList' in value)) return undefined;
      const list = lists.get((value as Gap).slicedList) ?? [];
      isWhole &&= list.length === (value as Gap).length;
      return list;
    });
    lists.clear();
    if (isWhole) receive(message as Message);
  };
}

/**
 * A copy of plain data, in which each object or array is replaced if `replace` gives something for it. A part that
 * occurs twice, as a fit does that is both an event and a result, is still one part in the copy.
 */
export function replaceIn<Value>(value: Value, replace: (part: object) => unknown): Value {
  const copies = new Map<object, unknown>();
  function visit(part: unknown): unknown {
    if (typeof part !== 'object' || part === null) return part;
    if (!copies.has(part)) copies.set(part, replace(part) ?? copyOf(part));
    return copies.get(part);
  }
  function copyOf(part: object): object {
    if (Array.isArray(part)) return part.map(visit);
    if (Object.getPrototypeOf(part) !== Object.prototype) return part;
    const copy: Record<string, unknown> = { ...part };
    for (const key in copy) copy[key] = visit(copy[key]);
    return copy;
  }
  return visit(value) as Value;
}
