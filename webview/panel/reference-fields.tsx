import type { JSX } from 'preact';
import { useMemo, useState } from 'preact/hooks';
import { chosenLevel } from '../../src/engine/features/terms/levels.js';
import { levelLabel, type TextInput } from '../../src/engine/table/input.js';
import { named, Select } from '../controls/select.js';
import type { PanelProps } from './state.js';

/** The level that a text column's odds ratios are measured against. */
export function ReferenceFields({ state }: PanelProps): JSX.Element | null {
  const options = state.options.value!;
  const inputs = state.summary.value?.formula.inputs;
  const texts = useMemo(
    () => inputs?.filter((input): input is TextInput => input.kind === 'text' && input.levels.length > 1) ?? [],
    [inputs],
  );
  const [name, setName] = useState<string>();
  const input = texts.find((each) => each.name === name) ?? texts.at(0);
  if (!input) return null;
  const labels = input.levels.map(levelLabel);
  const choose = (level: string): void => {
    const others = options.reference?.filter((each) => each.name !== input.name) ?? [];
    state.change({ reference: [...others, { name: input.name, level }] });
  };
  return (
    <div class="row pairs">
      <span aria-hidden="true">Odds ratios of</span>
      <Select
        label="Column with a reference level"
        value={input.name}
        choices={named(texts.map((each) => each.name))}
        onChange={setName}
      />
      <span aria-hidden="true">against</span>
      <Select
        label="Reference level"
        value={labels[chosenLevel(input, options)]}
        choices={named(labels)}
        onChange={choose}
      />
    </div>
  );
}
