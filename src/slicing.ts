// A message about 20,000 features takes the extension host too long to post in one piece. So its long lists go ahead
// in slices, and the view puts them back.

const SLICE_ITEMS = 2000;

interface Slice {
  type: 'slice';
  list: number;
  start: number;
  items: unknown[];
}

interface Gap {
  slicedList: number;
  length: number;
}

export type Sliced<Message> = Message | Slice;

export function sliceMessage<Message>(message: Message): Sliced<Message>[] {
  const slices: Slice[] = [];
  const rest = replaceIn(message, (value): Gap | undefined => {
    if (!Array.isArray(value) || value.length <= SLICE_ITEMS) return undefined;
    const list = slices.length;
    for (let start = 0; start < value.length; start += SLICE_ITEMS) {
      slices.push({ type: 'slice', list, start, items: value.slice(start, start + SLICE_ITEMS) });
    }
    return { slicedList: list, length: value.length };
  });
  return [...slices, rest as Message];
}

/** Passes on whole messages. One whose first slices came before the view was loaded is dropped; it will be sent again. */
export function joinSlices<Message extends { type: string }>(
  receive: (message: Message) => void,
): (part: Sliced<Message>) => void {
  const lists = new Map<number, unknown[]>();
  return (part) => {
    if (part.type === 'slice') {
      const { list, start, items } = part as Slice;
      if (start === 0) lists.set(list, []);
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

/** A copy of plain data, in which each object or array is replaced if `replace` gives something for it. */
export function replaceIn(value: unknown, replace: (value: object) => unknown): unknown {
  if (typeof value !== 'object' || value === null) return value;
  const replacement = replace(value);
  if (replacement !== undefined || ArrayBuffer.isView(value)) return replacement ?? value;
  if (Array.isArray(value)) return value.map((item) => replaceIn(item, replace));
  const copy: Record<string, unknown> = { ...value };
  for (const key in copy) copy[key] = replaceIn(copy[key], replace);
  return copy;
}
