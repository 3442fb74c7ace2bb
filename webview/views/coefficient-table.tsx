import type { JSX } from 'preact';
import { useMemo, useState } from 'preact/hooks';
import { count } from '../../src/engine/notes.js';
import type { FeatureLink } from '../charts/links.js';
import { Button, Checkbox, TextField } from '../controls/toolkit.js';
import { VirtualTable, type TableColumn } from '../controls/virtual-table.js';
import { describeCoefficient, type Coefficient, type CoefficientList } from '../../src/shared/coefficients.js';
import { formatDigits, formatSigned, formatWhole } from '../../src/shared/format.js';
import { effectColumns, type CoefficientColumn } from './coefficient-columns.js';
import { againstOf, filterRows, rowsAsText, sortRows } from './coefficient-rows.js';

export interface CoefficientActions extends FeatureLink {
  onCopy?: (text: string) => void;
  onReveal?: (column: string) => void;
}

interface CoefficientTableProps extends CoefficientActions {
  list: CoefficientList;
  label?: string;
  /** Weight, standardized weight and odds ratio, if not given. Keep the array the same from frame to frame. */
  columns?: readonly CoefficientColumn[];
}

const NAME = 'Feature';
const featuresIn = (rows: Coefficient[]): number => rows.reduce((sum, { feature }) => sum + Number(feature >= 0), 0);

const againstCell = (row: Coefficient): JSX.Element => (
  <span class="hint" title={againstOf(row)}>
    {againstOf(row)}
  </span>
);

export function CoefficientTable(props: CoefficientTableProps): JSX.Element {
  const { list, label = 'Coefficients', lit, onLight, onCopy, onReveal } = props;
  const columns = useMemo(() => props.columns ?? effectColumns(list), [props.columns, list]);
  const [filter, setFilter] = useState('');
  const [hideZeros, setHideZeros] = useState(false);
  const [sort, setSort] = useState({
    title: (columns.find(({ bySize }) => bySize) ?? columns[0]).title,
    descending: true,
  });
  const [selected, setSelected] = useState<number | null>(null);

  const sorted = useMemo(
    () =>
      sortRows(list.rows, { column: columns.find(({ title }) => title === sort.title), descending: sort.descending }),
    [list, columns, sort],
  );
  const rows = useMemo(() => filterRows(sorted, filter, hideZeros), [sorted, filter, hideZeros]);
  const index = useMemo(() => rows.findIndex(({ feature }) => feature === selected), [rows, selected]);

  const sortable = (title: string): Pick<TableColumn<Coefficient>, 'title' | 'sorted' | 'onSort'> => ({
    title,
    sorted: sort.title !== title ? undefined : sort.descending ? 'descending' : 'ascending',
    onSort: () => setSort({ title, descending: sort.title === title ? !sort.descending : title !== NAME }),
  });
  const select = ({ feature }: Coefficient): void => {
    setSelected(feature);
    onLight?.(feature >= 0 ? feature : null);
  };
  // Until a row is selected, the first that has something to say.
  const explained = index >= 0 ? rows[index] : (rows.find(({ ratio }) => !ratio.isReference) ?? rows.at(0));
  return (
    <div class="stack">
      <div class="row">
        <TextField label="Filter features" placeholder="Filter features" value={filter} onInput={setFilter} />
        <Checkbox label="Hide zeros" checked={hideZeros} onChange={setHideZeros} />
        <span class="hint facts grow">
          <span>
            {rows.length < sorted.length && `${formatWhole(featuresIn(rows))} of `}
            {count(featuresIn(sorted), 'feature')}
          </span>
          {list.intercept !== undefined && (
            <span>
              intercept {formatSigned(list.intercept)}
              {list.interceptError ? ` (SE ${formatDigits(list.interceptError)})` : ''}
            </span>
          )}
        </span>
        {onCopy && <Button onClick={() => onCopy(rowsAsText(rows, columns))}>Copy</Button>}
      </div>
      <p class="sentence" aria-live={index >= 0 ? 'polite' : 'off'}>
        {explained ? describeCoefficient(explained, list) : 'No feature matches.'}
      </p>
      <VirtualTable
        label={label}
        rows={rows}
        columns={[
          { ...sortable(NAME), cell: ({ name }) => <span title={name}>{name}</span> },
          ...columns.map(({ title, explanation, width, value, show }) => ({
            ...sortable(title),
            explanation,
            width,
            numeric: true,
            cell: (row: Coefficient) => show(value(row), row),
          })),
          ...(list.rows.some(againstOf) ? [{ title: 'Against', width: 130, cell: againstCell }] : []),
        ]}
        rowClass={({ feature, weight }) => (feature === lit ? 'lit' : weight === 0 ? 'faint' : '')}
        onPoint={(row) => onLight?.(row && row.feature >= 0 ? row.feature : null)}
        selection={{ index, onSelect: select, onOpen: ({ column }) => onReveal?.(column) }}
      />
      <p class="hint">{columns.map(({ title, explanation }) => `${title}: ${explanation}.`).join(' ')}</p>
    </div>
  );
}
