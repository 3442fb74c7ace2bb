import type { JSX } from 'preact';
import type { TrainOptions } from '../../src/engine/options.js';
import { hasStrength } from '../../src/engine/strength.js';
import { SelectField } from '../controls/fields.js';
import type { Choice } from '../controls/toolkit.js';
import { withRelaxing } from './option-changes.js';
import type { PanelProps } from './state.js';

const GAMMAS: Choice<TrainOptions['relax']>[] = [
  { value: undefined, label: 'No' },
  { value: 'auto', label: 'Automatic' },
  ...[0.75, 0.5, 0.25, 0].map((value) => ({ value, label: `Gamma ${value}` })),
];
const SCALES = [
  { value: true, label: 'Standardized' },
  { value: false, label: 'Own units' },
];
const SETS = [
  { value: false, label: 'All' },
  { value: true, label: 'Stable set' },
];

/** `numbers` are the columns that could be an offset, and none. */
export function RefinementFields({
  state,
  numbers,
}: PanelProps & { numbers: Choice<string | undefined>[] }): JSX.Element {
  const { penalty, relax, standardize, stableSet, offset } = state.options.value!;
  const { change } = state;
  const gammas = GAMMAS.some(({ value }) => value === relax)
    ? GAMMAS
    : [...GAMMAS, { value: relax, label: `Gamma ${relax}` }];
  return (
    <fieldset>
      <legend>Weights</legend>
      {(penalty === 'l1' || penalty === 'elastic-net') && (
        <SelectField
          label="Relax"
          hint="Shrinks the chosen features less."
          value={relax}
          choices={gammas}
          onChange={(to) => change(withRelaxing(to))}
        />
      )}
      {hasStrength(penalty) && (
        <SelectField
          label="Penalize"
          hint="Own units suit columns on one scale."
          value={standardize}
          choices={SCALES}
          onChange={(to) => change({ standardize: to })}
        />
      )}
      <SelectField
        label="Features"
        hint="Stable ones are seldom there by chance."
        value={stableSet}
        choices={SETS}
        onChange={(to) => change({ stableSet: to })}
      />
      <SelectField
        label="Offset"
        hint="Adds a column to the log-odds as it is."
        value={offset}
        choices={numbers}
        onChange={(to) => change({ offset: to })}
      />
    </fieldset>
  );
}
