import type { JSX } from 'preact';
import { useMemo, useState } from 'preact/hooks';
import { count } from '../../src/engine/notes.js';
import type { TrainOptions } from '../../src/engine/options.js';
import type { TableOverview } from '../../src/engine/table/overview.js';
import type { ColumnDecision, RunSummary } from '../../src/engine/training/events.js';
import { NumberInput } from '../controls/fields.js';
import { Select } from '../controls/select.js';
import { TextField } from '../controls/toolkit.js';
import { VirtualTable, type TableColumn } from '../controls/virtual-table.js';
import { formatWhole } from '../../src/shared/format.js';
import { KIND_OPTIONS, withFactor, withKind, withTarget, withUse, type Kind } from './option-changes.js';

interface ColumnTableProps {
  overview: TableOverview;
  /** Null until the table has been prepared, and when that failed. */
  summary: RunSummary | null;
  options: TrainOptions;
  onChange: (changes: Partial<TrainOptions>) => void;
}

type Row = TableOverview['columns'][number] & { decision?: ColumnDecision };
type Use = ColumnDecision['role'] | 'forced';

const USES: Record<Use, string> = {
  feature: 'Feature',
  forced: 'Forced in',
  'left-out': 'Left out',
  target: 'Target',
  weights: 'Row weights',
};
const KINDS = { number: 'Number', boolean: 'Boolean', date: 'Date', time: 'Time of day', text: 'Text' };
const NUMBERS: Row['kind'][] = ['number', 'date', 'time'];
const KIND_CHOICES: { value: Kind; label: string; of?: Row['kind'][] }[] = [
  { value: 'curve', label: 'Curve', of: NUMBERS },
  { value: 'straight', label: 'Straight', of: NUMBERS },
  { value: 'asNumber', label: 'As number' },
  { value: 'asText', label: 'As text' },
  { value: 'matchCase', label: 'Match case' },
  { value: 'asWords', label: 'As words', of: ['text'] },
];
const REASONS = {
  excluded: 'excluded',
  group: 'groups the rows',
  identifier: 'an identifier',
  'free-text': 'free text',
  personal: "people's details",
  scored: "an earlier model's output",
  'rare-levels': 'every level is rare',
  'rare-words': 'every word is rare',
  constant: 'constant',
  empty: 'empty',
};

export function ColumnTable({ overview, summary, options, onChange }: ColumnTableProps): JSX.Element {
  const [filter, setFilter] = useState('');
  const rows = useMemo(() => {
    const decisions = new Map(summary?.columns.map((decision) => [decision.name, decision]));
    const matching = overview.columns.filter(({ name }) => name.toLowerCase().includes(filter.trim().toLowerCase()));
    return matching.map((column): Row => ({ ...column, decision: decisions.get(column.name) }));
  }, [overview, summary, filter]);

  const factorOf = (name: string): number => options.penaltyFactor.find((entry) => entry.name === name)?.factor ?? 1;
  const roleOf = ({ name, decision }: Row): Use => {
    if (name === (options.target ?? summary?.target)) return 'target';
    if (name === options.weights) return 'weights';
    if (options.exclude.includes(name) || decision?.role === 'left-out') return 'left-out';
    return factorOf(name) === 0 ? 'forced' : 'feature';
  };
  const changeUse = (name: string, use: Use): void => {
    if (use === 'target') onChange(withTarget(options, name, overview.columns));
    else if (use === 'left-out') onChange(withUse(options, name, false));
    else onChange({ ...withUse(options, name, true), ...withFactor(options, name, use === 'forced' ? 0 : 1) });
  };

  const useCell = (row: Row): JSX.Element => {
    const use = roleOf(row);
    if (use === 'target') return <strong>Target</strong>;
    const offered = new Set<Use>(['feature', 'forced', 'left-out', row.classes ? 'target' : use, use]);
    const choices = [...offered].map((value) => ({ value, label: USES[value] }));
    return (
      <Select label={`Use of ${row.name}`} value={use} choices={choices} onChange={(to) => changeUse(row.name, to)} />
    );
  };
  const kindCell = ({ name, kind }: Row): JSX.Element => {
    const given = KIND_OPTIONS.find((option) => options[option]?.includes(name)) ?? null;
    const offered = KIND_CHOICES.filter(({ value, of }) => value === given || !of || of.includes(kind));
    const choices = [{ value: null, label: given ? 'Automatic' : KINDS[kind] }, ...offered];
    return (
      <Select<Kind | null>
        label={`Type of ${name}`}
        value={given}
        choices={choices}
        onChange={(to) => onChange(withKind(options, name, to))}
      />
    );
  };
  const factorCell = (row: Row): JSX.Element | false =>
    ['feature', 'forced'].includes(roleOf(row)) && (
      <NumberInput
        key={row.name}
        label={`Penalty factor of ${row.name}`}
        min={0}
        value={factorOf(row.name)}
        onChange={(factor) => onChange(withFactor(options, row.name, factor))}
      />
    );
  const columns: TableColumn<Row>[] = [
    { title: 'Column', cell: ({ name }) => <span title={name}>{name}</span> },
    { title: 'Use', width: 118, cell: useCell },
    { title: 'Type or shape', width: 118, cell: kindCell },
    {
      title: 'Penalty ×',
      explanation: 'Multiplies lambda for this column. 0 forces it in.',
      width: 84,
      cell: factorCell,
    },
    { title: 'Remarks', cell: remarksCell },
  ];
  return (
    <>
      <div class="row">
        <TextField label="Filter columns" placeholder="Filter columns" value={filter} onInput={setFilter} />
        <span class="hint">{count(rows.length, 'column')}</span>
      </div>
      <VirtualTable
        label="Columns"
        rows={rows}
        columns={columns}
        lineHeight={30}
        rowClass={(row) => (roleOf(row) === 'left-out' ? 'faint' : '')}
      />
    </>
  );
}

function remarksCell({ decision }: Row): JSX.Element | undefined {
  if (!decision) return undefined;
  const { leak, exposes, reason, levels, pooled, missing, marked, missingCodes, curved, words } = decision;
  const remarks = [
    leak && 'gives the target away',
    exposes && "people's details are saved",
    reason && REASONS[reason],
    curved && 'curve',
    words && 'words',
    levels && count(levels, 'level'),
    pooled && `${formatWhole(pooled)} rare pooled`,
    missingCodes && `${missingCodes.join(' and ')} read as missing`,
    missing > 0 && `${formatWhole(missing)} missing in training`,
    marked && 'marked',
  ];
  const text = remarks.filter(Boolean).join(', ');
  return (
    <span class={leak || exposes ? 'leak' : 'hint'} title={text}>
      {text}
    </span>
  );
}
