import type { Update } from '../../shared/protocol.js';

/** Keeps a message of dense path points to about half a megabyte. */
const MOST_WEIGHTS = 60_000;

/** What a view must be told, in order, without the updates that later ones supersede. */
export class Journal {
  private readonly kept: Map<string | number, Update> = new Map();
  private nextKey: number = 0;

  get updates(): Update[] {
    return [...this.kept.values()];
  }

  add(update: Update): void {
    if (update.type === 'reset') this.kept.clear();
    const key = slotOf(update) ?? this.nextKey++;
    this.kept.delete(key);
    this.kept.set(key, update);
  }

  last<Type extends Update['type']>(...types: Type[]): Extract<Update, { type: Type }> | undefined {
    return this.updates.findLast((update): update is Extract<Update, { type: Type }> =>
      types.includes(update.type as Type),
    );
  }

  /** Empties the journal into messages. */
  take(): Update[][] {
    const messages: Update[][] = [];
    let weights = Infinity;
    for (const update of this.kept.values()) {
      if (weights >= MOST_WEIGHTS) {
        messages.push([]);
        weights = 0;
      }
      messages.at(-1)!.push(update);
      if (update.type === 'point') weights += update.point.values.length;
    }
    this.kept.clear();
    return messages;
  }
}

/** Updates that share a slot supersede each other. */
function slotOf(update: Update): string | undefined {
  if (update.type === 'comparison') return `comparison of ${update[update.by]}`;
  return ['grid', 'point', 'epoch'].includes(update.type) ? undefined : update.type;
}
