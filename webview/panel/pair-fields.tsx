import type { JSX } from 'preact';
import { useMemo, useState } from 'preact/hooks';
import { named, Select } from '../controls/select.js';
import { Button } from '../controls/toolkit.js';
import { unlessEmpty } from './option-changes.js';
import type { PanelProps } from './state.js';

/** The pairs of columns that the user asked for, and a way to add one. */
export function PairFields({ state }: PanelProps): JSX.Element {
  const pairs = state.options.value!.pair ?? [];
  const summary = state.summary.value;
  const [[first, second], setDraft] = useState<(string | undefined)[]>([]);
  const names = useMemo(
    () => summary?.columns.filter(({ role, words }) => role === 'feature' && !words).map(({ name }) => name) ?? [],
    [summary],
  );
  const choices = useMemo(() => [{ value: undefined, label: 'Column…' }, ...named(names)], [names]);
  const isNew =
    first && second && first !== second && !pairs.some((pair) => pair.includes(first) && pair.includes(second));
  const add = (): void => {
    state.change({ pair: [...pairs, [first!, second!]] });
    setDraft([]);
  };
  return (
    <div class="row pairs">
      <span aria-hidden="true">Pair</span>
      <Select<string | undefined>
        label="First of a pair"
        value={first}
        choices={choices}
        onChange={(name) => setDraft([name, second])}
      />
      <span aria-hidden="true">×</span>
      <Select<string | undefined>
        label="Second of a pair"
        value={second}
        choices={choices}
        onChange={(name) => setDraft([first, name])}
      />
      <Button disabled={!isNew} onClick={add}>
        Add pair
      </Button>
      {pairs.map((pair) => (
        <button
          key={String(pair)}
          type="button"
          class="chip"
          aria-label={`Remove the pair ${pair.join(' and ')}`}
          onClick={() => state.change({ pair: unlessEmpty(pairs.filter((other) => other !== pair)) })}
        >
          {pair.join(' × ')} ✕
        </button>
      ))}
    </div>
  );
}
