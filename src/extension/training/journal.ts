import type { TrainEvent } from '../../engine/training/events.js';
import type { HostMessage } from '../../shared/protocol.js';

/** A message for the view, or one of the events that go to it in batches. */
export type Entry = Exclude<HostMessage, { type: 'events' }> | TrainEvent;

/** Keeps a message of dense path points to about half a megabyte. */
const MOST_WEIGHTS = 60_000;

/** What a view must be told, in order, without the entries that later ones supersede. */
export class Journal {
  private readonly kept: Map<string | number, Entry> = new Map();
  private nextKey: number = 0;

  get entries(): Entry[] {
    return [...this.kept.values()];
  }

  add(entry: Entry): void {
    if (entry.type === 'reset') this.kept.clear();
    const key = slotOf(entry) ?? this.nextKey++;
    this.kept.delete(key);
    this.kept.set(key, entry);
  }

  last<Type extends Entry['type']>(...types: Type[]): Extract<Entry, { type: Type }> | undefined {
    return this.entries.findLast((entry): entry is Extract<Entry, { type: Type }> =>
      types.includes(entry.type as Type),
    );
  }

  /** Empties the journal into messages. */
  take(): HostMessage[] {
    const messages: HostMessage[] = [];
    let weights = 0;
    for (const entry of this.kept.values()) {
      const previous = messages.at(-1);
      weights += entry.type === 'point' ? entry.point.values.length : 0;
      if (isMessage(entry)) messages.push(entry);
      else if (previous?.type === 'events' && weights < MOST_WEIGHTS) previous.events.push(entry);
      else {
        messages.push({ type: 'events', events: [entry] });
        weights = 0;
      }
    }
    this.kept.clear();
    return messages;
  }
}

/** Entries that share a slot supersede each other. */
function slotOf(entry: Entry): string | undefined {
  switch (entry.type) {
    case 'grid':
    case 'point':
    case 'epoch':
      return undefined;
    case 'comparison':
      return `comparison of ${entry.comparison.penalty}`;
    default:
      return entry.type;
  }
}

const MESSAGE_TYPES: Record<Exclude<HostMessage['type'], 'events'>, true> = {
  reset: true,
  table: true,
  status: true,
  selected: true,
  comparison: true,
};

function isMessage(entry: Entry): entry is Exclude<Entry, TrainEvent> {
  return entry.type in MESSAGE_TYPES;
}
