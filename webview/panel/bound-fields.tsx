import type { JSX } from 'preact';
import { useMemo, useState } from 'preact/hooks';
import { NumberInput } from '../controls/fields.js';
import { Select } from '../controls/select.js';
import { unlessEmpty } from './option-changes.js';
import type { PanelProps } from './state.js';

const SIGNS = [
  { value: undefined, label: 'Any sign' },
  { value: '+', label: 'Only raises' },
  { value: '-', label: 'Only lowers' },
] as const;

/** The sign and the bounds of one number's weight, which for a curve is its slope. */
export function BoundFields({ state }: PanelProps): JSX.Element | null {
  const { sign = [], bound = [], target } = state.options.value!;
  const columns = state.overview.value?.columns;
  const choices = useMemo(() => {
    const set = new Set([...sign, ...bound].map(({ name }) => name));
    const numbers =
      columns?.filter(({ name, kind }) => kind !== 'text' && name !== target).map(({ name }) => name) ?? [];
    return [...new Set([...numbers, ...set])].map((value) => ({
      value,
      label: set.has(value) ? `${value} (set)` : value,
    }));
  }, [columns, target, state.options.value]);
  const [picked, setPicked] = useState<string>();
  const name = (choices.find(({ value }) => value === picked) ?? choices.at(0))?.value;
  if (name === undefined) return null;
  const others = <Item extends { name: string }>(items: Item[]): Item[] => items.filter((each) => each.name !== name);
  const range = bound.find((each) => each.name === name) ?? { name };
  const end = (key: 'low' | 'high', label: string): JSX.Element => {
    const set = (value?: number): void => {
      const own = { ...range, [key]: value };
      if (value !== range[key])
        state.change({ bound: unlessEmpty([...others(bound), ...((own.low ?? own.high) === undefined ? [] : [own])]) });
    };
    const [min, max] = key === 'low' ? [-Infinity, 0] : [0, Infinity];
    return (
      <span class="labelled short">
        <span aria-hidden="true">{key === 'low' ? 'from' : 'to'}</span>
        <NumberInput
          key={name}
          label={label}
          min={min}
          max={max}
          placeholder="any"
          value={range[key]}
          onChange={set}
          onClear={set}
        />
      </span>
    );
  };
  return (
    <div class="row pairs" title="A sign makes a curve monotone. A range is in log-odds for one unit, and includes 0.">
      <span aria-hidden="true">Weight of</span>
      <Select label="Column with a sign or bounds" value={name} choices={choices} onChange={setPicked} />
      <Select<'+' | '-' | undefined>
        label="Sign"
        value={sign.find((each) => each.name === name)?.sign}
        choices={SIGNS}
        onChange={(to) => state.change({ sign: unlessEmpty([...others(sign), ...(to ? [{ name, sign: to }] : [])]) })}
      />
      {end('low', 'Lowest weight')}
      {end('high', 'Highest weight')}
    </div>
  );
}
