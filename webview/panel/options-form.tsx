import type { JSX } from 'preact';
import { useMemo, useState } from 'preact/hooks';
import type { TrainOptions } from '../../src/engine/options.js';
import { SOLVERS } from '../../src/engine/solvers/capabilities.js';
import { hasStrength, isCrossValidated } from '../../src/engine/strength.js';
import { DropdownField, NumberField, SelectField } from '../controls/fields.js';
import { named } from '../controls/select.js';
import { Checkbox, type Choice } from '../controls/toolkit.js';
import {
  hasPrior,
  withAutomaticRatio,
  withRowWeights,
  withSolver,
  withStrength,
  type Spelling,
} from './option-changes.js';
import { RefinementFields } from './refinement-fields.js';
import type { PanelProps } from './state.js';

type Choices<Name extends keyof TrainOptions> = Choice<TrainOptions[Name]>[];

const SPELLINGS: Choice<Spelling>[] = [
  { value: 'lambda', label: 'Lambda' },
  { value: 'c', label: 'C (scikit-learn)' },
  { value: 'variance', label: 'Prior variance' },
];
const SCORES: Choices<'score'> = [
  { value: 'log-loss', label: 'Log-loss' },
  { value: 'auc', label: 'AUC' },
  { value: 'error', label: 'Error rate' },
];
const RULES: Choices<'rule'> = [
  { value: 'best', label: 'Best score' },
  { value: '1se', label: 'Within 1 SE' },
];
const NESTED: Choices<'nested'> = [
  { value: undefined, label: 'If few rows' },
  { value: true, label: 'Always' },
  { value: false, label: 'Never' },
];
const SOLVER_CHOICES: Choices<'solver'> = [
  { value: 'newton', label: 'Newton (exact)' },
  { value: 'sag', label: 'SAG' },
  { value: 'swarm', label: 'Particle swarm' },
];

/** Each change refits at once. */
export function OptionsForm({ state }: PanelProps): JSX.Element {
  const options = state.options.value!;
  const overview = state.overview.value;
  const { change } = state;
  const weightColumns = useMemo(() => {
    const columns = overview?.columns.filter(({ kind, name }) => kind === 'number' && name !== options.target) ?? [];
    return [{ value: undefined, label: 'None' }, ...named(columns.map(({ name }) => name))];
  }, [overview, options.target]);
  return (
    <section class="options" aria-label="Options">
      {hasStrength(options.penalty) && <StrengthFields state={state} />}
      <fieldset>
        <legend>Validation</legend>
        {isCrossValidated(options) && (
          <>
            <DropdownField
              label="Score"
              value={options.score}
              choices={SCORES}
              onChange={(score) => change({ score })}
            />
            <DropdownField
              label="Choose lambda by"
              value={options.rule}
              choices={RULES}
              onChange={(rule) => change({ rule })}
            />
            <NumberField
              label="Folds"
              whole
              min={2}
              max={100}
              value={options.folds}
              onChange={(folds) => change({ folds })}
            />
          </>
        )}
        <NumberField
          label="Test fraction"
          min={0}
          max={0.9}
          value={options.testFraction}
          onChange={(testFraction) => change({ testFraction })}
        />
        <DropdownField
          label="Nested cross-validation"
          value={options.nested}
          choices={NESTED}
          onChange={(nested) => change({ nested })}
        />
      </fieldset>
      <fieldset>
        <legend>Rows</legend>
        <SelectField
          label="Row weights"
          value={options.weights}
          choices={weightColumns}
          onChange={(name) => change(withRowWeights(options, name))}
        />
        <Checkbox
          label="Balance the classes"
          checked={options.balanced}
          onChange={(balanced) => change({ balanced })}
        />
      </fieldset>
      <RefinementFields state={state} numbers={weightColumns} />
      <fieldset>
        <legend>Fitting</legend>
        <DropdownField
          label="Solver"
          value={options.solver}
          choices={SOLVER_CHOICES}
          onChange={(solver) => change(withSolver(solver))}
        />
        <NumberField
          label="Seed"
          whole
          min={-(2 ** 31)}
          max={2 ** 31 - 1}
          value={options.seed}
          onChange={(seed) => change({ seed })}
        />
        {SOLVERS[options.solver].hasEpochs && (
          <NumberField
            label="Most epochs"
            placeholder="automatic"
            whole
            min={1}
            max={100_000}
            value={options.epochs}
            onChange={(epochs) => change({ epochs })}
            onClear={() => change({ epochs: undefined })}
          />
        )}
      </fieldset>
    </section>
  );
}

function StrengthFields({ state }: PanelProps): JSX.Element {
  const options = state.options.value!;
  const { change } = state;
  const { penalty } = options;
  const spellings = SPELLINGS.filter(({ value }) => value !== 'variance' || hasPrior(penalty));
  const given = spellings.find(({ value }) => options[value] !== undefined)?.value;
  const [picked, setPicked] = useState(given);
  const spelling = spellings.find(({ value }) => value === picked)?.value ?? given ?? 'lambda';
  const automatic = options.l1Ratio === 'auto';
  return (
    <fieldset>
      <legend>Penalty</legend>
      <DropdownField
        key={spellings.length}
        label="Strength as"
        value={spelling}
        choices={spellings}
        onChange={setPicked}
      />
      <NumberField
        label="Strength"
        placeholder={given && given !== spelling ? `set as ${given}` : 'cross-validated'}
        min={0}
        value={options[spelling]}
        onChange={(value) => change(withStrength(options, spelling, value))}
        onClear={() => change(withStrength(options, spelling, undefined))}
      />
      {isCrossValidated(options) && !SOLVERS[options.solver].strengths && (
        <NumberField
          label="Lambdas on the path"
          whole
          min={2}
          max={1000}
          value={options.lambdaCount}
          onChange={(lambdaCount) => change({ lambdaCount })}
        />
      )}
      {penalty === 'elastic-net' && options.l1Ratio !== 'auto' && (
        <NumberField
          label="L1 ratio"
          min={0}
          max={1}
          value={options.l1Ratio ?? 0.5}
          onChange={(l1Ratio) => change({ l1Ratio })}
        />
      )}
      {penalty === 'elastic-net' && (
        <Checkbox
          label="Cross-validate the L1 ratio"
          checked={automatic}
          onChange={(on) => change(withAutomaticRatio(on))}
        />
      )}
      {SOLVERS[options.solver].selectsGroups && (
        <Checkbox
          label="Select a column’s levels together"
          checked={options.grouped}
          onChange={(grouped) => change({ grouped })}
        />
      )}
    </fieldset>
  );
}
