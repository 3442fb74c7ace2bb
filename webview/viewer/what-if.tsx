import { sum } from 'd3-array';
import type { JSX } from 'preact';
import { useMemo } from 'preact/hooks';
import { toFailure } from '../../src/engine/errors.js';
import { explainRow, type Explanation, type TextRow } from '../../src/engine/model/explain.js';
import { UNSEEN_RULE } from '../../src/engine/model/score.js';
import type { Model } from '../../src/engine/model/model.js';
import { listNames } from '../../src/engine/notes.js';
import { levelLabel } from '../../src/engine/table/input.js';
import { levelMatcher } from '../../src/engine/table/levels.js';
import { heightFor, WeightsChart } from '../charts/weights-chart.js';
import { NumberInput } from '../controls/fields.js';
import { IconButton } from '../controls/icon-button.js';
import { Select } from '../controls/select.js';
import { Button, TextField } from '../controls/toolkit.js';
import { VirtualTable } from '../controls/virtual-table.js';
import { outcomeOf } from '../../src/shared/coefficients.js';
import { sparseOf } from '../../src/shared/weights.js';
import { formatPercent, formatSigned, formatWhole } from '../../src/shared/format.js';
import { fieldsOf, type Field } from './inputs.js';
import type { ViewerProps } from './state.js';

const MOST_CLASSES = 6;

/** Type a row or pick one from the data, and see its probability and each term's share of it. */
export function WhatIf({ state, model, output }: ViewerProps & { output: number }): JSX.Element {
  const fields = useMemo(() => fieldsOf(model), [model]);
  const typed = state.cells.value;
  const { cells, explanation, names, shares, byColumn } = useMemo(() => {
    const usual = fields.flatMap(({ input, usual }) => (input.kind === 'text' ? [[input.name, usual] as const] : []));
    const cells = new Map([...usual, ...typed]);
    const explanation = tryExplaining(model, cells);
    const reasons = typeof explanation === 'string' ? [] : explanation.reasons;
    const byColumn = new Map<string, number>();
    for (const {
      columns: [column, partner],
      shares,
    } of reasons)
      if (partner === undefined) byColumn.set(column, (byColumn.get(column) ?? 0) + tidy(shares[output]));
    const names = reasons.map(({ name }) => name);
    return {
      cells,
      explanation,
      names,
      byColumn,
      shares: sparseOf(reasons.map(({ shares }) => tidy(shares[output]))),
    };
  }, [model, fields, typed, output]);
  const isRefused = typeof explanation === 'string';
  const scale = model.positive === null ? 'score' : 'log-odds';
  const editor = (field: Field): JSX.Element => {
    const { name } = field.input;
    return <CellField key={name} {...field} cell={cells.get(name) ?? ''} onChange={(cell) => state.type(name, cell)} />;
  };
  return (
    <div class="stack">
      <RowPicker state={state} model={model} />
      <div class="sentence verdict" role="status" aria-label="Prediction">
        {isRefused ? (
          <p class="invalid">No prediction: {explanation}</p>
        ) : (
          <Verdict state={state} model={model} explanation={explanation} />
        )}
      </div>
      <div class="halves even">
        <div class="stack">
          <VirtualTable
            label="The row"
            rows={fields}
            lineHeight={30}
            columns={[
              { title: 'Column', cell: ({ input }) => <span title={input.name}>{input.name}</span> },
              { title: 'Value', cell: editor },
              {
                title: model.positive === null ? `For ${model.classes[output]}` : 'Share',
                width: 104,
                numeric: true,
                cell: ({ input }) => formatSigned(byColumn.get(input.name) ?? NaN),
              },
            ]}
          />
          <p class="hint">An empty field is a missing value. Columns with no weight are not listed.</p>
        </div>
        <WeightsChart
          title="Each term’s share"
          explanation={
            isRefused
              ? undefined
              : `The ${scale} of ${outcomeOf(model, output)}: ${formatSigned(explanation.baseline[output])} for the average row, ` +
                `${formatSigned(sum(Array.from(shares.values)))} from these shares, ${formatSigned(explanation.logOdds[output])} in all.`
          }
          axisName={`share of the ${scale}`}
          names={names}
          weights={shares}
          whenEmpty={isRefused ? 'The row cannot be read' : 'This is the average row'}
          height={heightFor(names.length || fields.length)}
        />
      </div>
    </div>
  );
}

/** The explanation, or why `predict` would refuse the row. */
function tryExplaining(model: Model, cells: TextRow): Explanation | string {
  try {
    return explainRow(model, cells);
  } catch (error) {
    return toFailure(error).message;
  }
}

/** A filled-in mean differs from the feature's mean by rounding alone. */
function tidy(share: number): number {
  return Math.abs(share) < 1e-9 ? 0 : share;
}

function RowPicker({ state, model }: ViewerProps): JSX.Element {
  const picked = state.picked.value;
  const pick = (row: number): void => state.send({ type: 'pick-row', row: Math.max(1, row) });
  const unchanged = state.data.value?.state === 'same';
  return (
    <div class="row">
      <span class="labelled short">
        <span aria-hidden="true">Row of the data</span>
        <NumberInput
          label="Row of the data"
          whole
          min={1}
          value={picked?.row}
          onChange={pick}
          onClear={() => state.fill([])}
        />
        {unchanged && <span class="hint">of {formatWhole(model.data.rows)}</span>}
      </span>
      <span class="playback">
        <IconButton icon="back" label="Previous row" onClick={() => pick((picked?.row ?? 0) - 1)} />
        <IconButton icon="forward" label="Next row" onClick={() => pick((picked?.row ?? 0) + 1)} />
      </span>
      <Button onClick={() => state.fill([])}>Clear</Button>
      {state.pickProblem.value && (
        <span class="invalid" role="alert">
          {state.pickProblem.value}
        </span>
      )}
    </div>
  );
}

function Verdict({ state, model, explanation }: ViewerProps & { explanation: Explanation }): JSX.Element {
  const { probabilities, predicted, unseen, numbers } = explanation;
  const cells = state.cells.value;
  const picked = state.picked.value;
  const actual = picked && !picked.edited && cells.get(model.target);
  const classes = [...model.classes.keys()].sort((first, second) => probabilities[second] - probabilities[first]);
  const grouped = numbers.find(
    ([column, value]) => value >= 1000 && /^\d{1,3}[.,]\d{3}$/.test(cells.get(column) ?? ''),
  );
  const remarks = [
    unseen.length > 0 && `The model does not know this level of ${listNames(unseen)}. ${UNSEEN_RULE}`,
    grouped && `${cells.get(grouped[0])} is read as ${grouped[1]}.`,
  ];
  return (
    <>
      <p class="facts">
        <strong class="figure">
          {model.target} = {model.classes[predicted]}: {formatPercent(probabilities[predicted])}
        </strong>
        {classes
          .filter((index) => index !== predicted)
          .slice(0, MOST_CLASSES)
          .map((index) => (
            <span key={index}>
              {model.classes[index]}: {formatPercent(probabilities[index])}
            </span>
          ))}
        {actual && <span>the row says {actual}</span>}
      </p>
      {remarks.map((remark) => remark && <p class="invalid">{remark}</p>)}
    </>
  );
}

function CellField({
  input,
  usual,
  cell,
  onChange,
}: Field & { cell: string; onChange: (cell: string) => void }): JSX.Element {
  if (input.kind !== 'text' || input.levels.length === 0) {
    const placeholder = input.kind === 'boolean' ? 'true or false' : usual;
    return <TextField label={input.name} value={cell} placeholder={placeholder} onInput={onChange} />;
  }
  const level = input.levels[levelMatcher(input.levels, input.matchCase ?? false)(cell)];
  const levels = level === undefined ? [...input.levels, cell] : input.levels;
  const choices = levels.map((value) => ({ value, label: levelLabel(value) }));
  return <Select label={input.name} value={level ?? cell} choices={choices} onChange={onChange} />;
}
