import type { JSX } from 'preact';
import { useLayoutEffect, useMemo, useState } from 'preact/hooks';
import { CODE_CHOICE } from '../../src/engine/code-choices.js';
import { MIN_LEVEL_ROWS } from '../../src/engine/features/pooling.js';
import { count } from '../../src/engine/notes.js';
import type { TrainOptions } from '../../src/engine/options.js';
import { Field, NumberField, SelectField } from '../controls/fields.js';
import { named } from '../controls/select.js';
import { Button, TextField, type Choice } from '../controls/toolkit.js';
import { ENCODINGS, HEADER_ROWS, SEPARATORS } from '../../src/shared/reading-choices.js';
import { BoundFields } from './bound-fields.js';
import { ColumnTable } from './column-table.js';
import { withLayout } from './option-changes.js';
import { PairFields } from './pair-fields.js';
import { ReferenceFields } from './reference-fields.js';
import type { PanelProps } from './state.js';

const HEADERS = [
  { value: true, label: 'Header' },
  { value: false, label: 'Data' },
];
const DECIMALS: Choice<'.' | ','>[] = [
  { value: '.', label: 'Point' },
  { value: ',', label: 'Comma' },
];
const DATE_ORDERS: Choice<'dmy' | 'mdy'>[] = [
  { value: 'dmy', label: 'Day first' },
  { value: 'mdy', label: 'Month first' },
];
const LIMITS: Choice<TrainOptions['beyondLimit']>[] = [
  { value: undefined, label: 'Their limit' },
  { value: 'missing', label: 'Missing' },
];
const MISSING: Choice<TrainOptions['missing']>[] = [
  { value: 'mark', label: 'Fill and mark' },
  { value: 'fill', label: 'Only fill them in' },
  { value: 'drop', label: 'Drop the row' },
];

interface DetectedProps<Value> {
  label: string;
  value: Value | undefined;
  /** What the reader went by, where that is known. */
  found?: Value;
  choices: Choice<Value>[];
  onChange: (value: Value | undefined) => void;
}

/** A choice that is detected unless it is given. */
function DetectedField<Value>({ label, value, found, choices, onChange }: DetectedProps<Value>): JSX.Element {
  const detected = value === undefined && choices.find((choice) => choice.value === found);
  const listed = value === undefined || choices.some((choice) => choice.value === value);
  const automatic = { value: undefined, label: detected ? `${detected.label} (auto)` : 'Automatic' };
  const all = [automatic, ...choices, ...(listed ? [] : [{ value, label: String(value) }])];
  return <SelectField<Value | undefined> label={label} value={value} choices={all} onChange={onChange} />;
}

/** The numbers that mean missing, with commas between them. */
function CodesField({ state }: PanelProps): JSX.Element {
  const given = state.options.value!.missingCode?.join(', ') ?? '';
  const summary = state.summary.value;
  const found = useMemo(
    () => [...new Set(summary?.columns.flatMap(({ missingCodes }) => missingCodes ?? []))],
    [summary],
  );
  const [text, setText] = useState(given);
  const [invalid, setInvalid] = useState(false);
  useLayoutEffect(() => setText(given), [given]);
  const commit = (typed: string): void => {
    const codes = typed
      .split(',')
      .map((code) => code.trim())
      .filter(Boolean);
    const valid = codes.every((code) => CODE_CHOICE.test(code));
    setInvalid(!valid);
    if (valid && codes.join(', ') !== given) state.change({ missingCode: codes.length > 0 ? codes : undefined });
  };
  const label = 'Codes for missing';
  const placeholder = summary && !given ? `${found.join(', ') || 'None'} (auto)` : 'Automatic';
  return (
    <Field label={label}>
      <TextField label={label} value={text} placeholder={placeholder} onInput={setText} onCommit={commit} />
      {invalid && (
        <span class="invalid" role="alert">
          Enter the likes of -999, age=0 or none.
        </span>
      )}
    </Field>
  );
}

/** How the rows depend on each other. */
function RowFields({ state }: PanelProps): JSX.Element {
  const { groupBy, independentRows, time, target } = state.options.value!;
  const [overview, summary] = [state.overview.value, state.summary.value];
  const [identifiers, times] = useMemo(() => {
    const others = overview?.columns.filter(({ name }) => name !== (target ?? summary?.target)) ?? [];
    return [others, others.filter(({ kind }) => kind === 'date' || kind === 'number')].map((columns) =>
      named(columns.map(({ name }) => name)),
    );
  }, [overview, target, summary?.target]);
  const isAutomatic = groupBy === undefined && !independentRows;
  const found = summary?.groups ? summary.groups.columns.join(', ') || 'Copies' : 'None';
  return (
    <>
      <SelectField<string | null | undefined>
        label="Group rows by"
        value={independentRows ? null : groupBy}
        choices={[
          { value: undefined, label: isAutomatic && summary ? `${found} (auto)` : 'Automatic' },
          { value: null, label: 'Nothing' },
          ...identifiers,
        ]}
        onChange={(name) => state.change({ groupBy: name ?? undefined, independentRows: name === null })}
      />
      <SelectField<string | undefined>
        label="Test on the latest by"
        value={time}
        choices={[{ value: undefined, label: 'Nothing' }, ...times]}
        onChange={(name) => state.change({ time: name })}
      />
    </>
  );
}

export function DataTab({ state }: PanelProps): JSX.Element {
  const { change } = state;
  const options = state.options.value!;
  const summary = state.summary.value;
  const overview = state.overview.value;
  const layout = overview?.layout;
  const isText = layout?.format !== 'typed';
  const { testFileName } = state.files.value!;
  const classes = summary?.classes ?? overview?.columns.find(({ name }) => name === options.target)?.classes ?? [];
  return (
    <div class="stack">
      <div class="fields">
        {(classes.length === 2 || options.positive !== undefined) && (
          <DetectedField
            label="Positive class"
            value={options.positive}
            found={summary?.positive ?? undefined}
            choices={named(classes)}
            onChange={(positive) => change({ positive })}
          />
        )}
        <SelectField
          label="Missing values"
          value={options.missing}
          choices={MISSING}
          onChange={(missing) => change({ missing })}
        />
        <CodesField state={state} />
        <NumberField
          label="Fewest rows of a level"
          whole
          min={1}
          value={options.minLevelRows}
          placeholder={String(MIN_LEVEL_ROWS)}
          onChange={(minLevelRows) => change({ minLevelRows })}
          onClear={() => change({ minLevelRows: undefined })}
        />
        <RowFields state={state} />
        {(layout?.sheets || options.sheet !== undefined) && (
          <DetectedField
            label="Sheet"
            value={options.sheet}
            found={layout?.sheet}
            choices={named(layout?.sheets ?? [])}
            onChange={(sheet) => change(withLayout({ sheet }))}
          />
        )}
        {layout?.format !== 'libsvm' && (
          <>
            {layout?.container !== 'parquet' && (
              <DetectedField
                label="First row"
                value={options.header}
                found={layout?.header}
                choices={HEADERS}
                onChange={(header) => change(withLayout({ header }))}
              />
            )}
            {layout?.container !== 'parquet' && (options.header ?? layout?.header) !== false && (
              <DetectedField
                label="Header rows"
                value={options.headerRows}
                found={layout && 1 + (layout.descriptionLines?.length ?? 0)}
                choices={HEADER_ROWS}
                onChange={(headerRows) => change({ headerRows })}
              />
            )}
            {isText && (
              <DetectedField
                label="Separator"
                value={options.delimiter}
                found={layout?.delimiter}
                choices={SEPARATORS}
                onChange={(delimiter) => change(withLayout({ delimiter }))}
              />
            )}
            <DetectedField
              label="Decimal mark"
              value={options.decimal}
              found={layout?.decimal}
              choices={DECIMALS}
              onChange={(decimal) => change({ decimal })}
            />
            <DetectedField
              label="Date order"
              value={options.dateOrder}
              choices={DATE_ORDERS}
              onChange={(dateOrder) => change({ dateOrder })}
            />
            <SelectField<TrainOptions['beyondLimit']>
              label="Values such as <0.5"
              value={options.beyondLimit === 'missing' ? 'missing' : undefined}
              choices={LIMITS}
              onChange={(beyondLimit) => change({ beyondLimit })}
            />
          </>
        )}
        {isText && (
          <DetectedField
            label="Encoding"
            value={options.encoding}
            choices={ENCODINGS}
            onChange={(encoding) => change({ encoding })}
          />
        )}
        <Field label="Test rows">
          <Button onClick={() => state.send({ type: testFileName ? 'clear-test-file' : 'choose-test-file' })}>
            {testFileName ? 'Remove test file' : 'Choose test file…'}
          </Button>
        </Field>
      </div>
      <p class="hint facts">
        {summary && <span>{count(summary.rows.train, 'training row')}</span>}
        <span>
          {summary ? count(summary.rows.test, 'test row') : 'Test rows'}{' '}
          {testFileName
            ? `from ${testFileName}`
            : options.time !== undefined
              ? `held out by ${options.time}`
              : summary?.groups
                ? 'held out in whole groups'
                : 'held out at random'}
        </span>
        {summary && <span>{count(summary.featureNames.length, 'feature')}</span>}
      </p>
      <PairFields state={state} />
      <ReferenceFields state={state} />
      <BoundFields state={state} />
      {overview && <ColumnTable overview={overview} summary={summary} options={options} onChange={change} />}
    </div>
  );
}
