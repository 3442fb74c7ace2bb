import type { ComponentChildren, JSX } from 'preact';
import { useId, useRef, useState } from 'preact/hooks';
import { layOutColumns } from './table-layout.js';
import { useWidth } from './width.js';

export interface TableColumn<Row> {
  title: string;
  /** One line for someone who has not met the term. */
  explanation?: string;
  /** In pixels. Columns without one share the rest. */
  width?: number;
  numeric?: boolean;
  cell: (row: Row) => ComponentChildren;
  sorted?: 'ascending' | 'descending';
  onSort?: () => void;
}

interface VirtualTableProps<Row> {
  label: string;
  columns: readonly TableColumn<Row>[];
  rows: readonly Row[];
  lineHeight?: number;
  rowClass?: (row: Row) => string;
  onPoint?: (row: Row | null) => void;
  /** Makes the table a grid. The arrow keys select a row; Enter or a click also opens it. */
  selection?: { index: number; onSelect: (row: Row) => void; onOpen: (row: Row) => void };
}

const LINES_IN_VIEW = 13;
const FEWEST_ROWS = 8;
const SPARE_ROWS = 6;

/** Only the rows in view are in the page. The last is cut in half, to show that more follow. */
export function VirtualTable<Row>(props: VirtualTableProps<Row>): JSX.Element {
  const { label, columns, rows, lineHeight = 24, rowClass, onPoint, selection } = props;
  const id = useId();
  const scroller = useRef<HTMLDivElement>(null);
  const [topRow, setTopRow] = useState(0);
  const wrapped = layOutColumns(
    columns.map(({ width }) => width),
    useWidth(scroller),
  );
  const rowHeight = lineHeight * (wrapped?.lines ?? 1);
  const rowsInView = Math.max(FEWEST_ROWS, Math.floor((LINES_IN_VIEW * lineHeight) / rowHeight));
  const placeOf = (column: number): JSX.CSSProperties => {
    const cell = wrapped?.cells[column];
    return cell ? { order: cell.line, width: `${100 * cell.share}%` } : { width: columns[column].width };
  };
  const start = Math.max(0, Math.min(topRow, rows.length - rowsInView) - SPARE_ROWS);
  const end = Math.min(rows.length, start + rowsInView + 2 * SPARE_ROWS);

  const onKeyDown = (event: KeyboardEvent): void => {
    if (!selection || event.target !== event.currentTarget || rows.length === 0) return;
    const { index } = selection;
    if (event.key === 'Enter' && index >= 0) selection.onOpen(rows[index]);
    const moves = {
      ArrowUp: -1,
      ArrowDown: 1,
      PageUp: -rowsInView,
      PageDown: rowsInView,
      Home: -Infinity,
      End: Infinity,
    };
    const move = moves[event.key as keyof typeof moves] as number | undefined;
    if (move === undefined) return;
    event.preventDefault();
    const next = Math.max(0, Math.min(rows.length - 1, index + move));
    selection.onSelect(rows[next]);
    const box = scroller.current!;
    box.scrollTop = Math.min(next * rowHeight, Math.max(box.scrollTop, (next + 2) * rowHeight - box.clientHeight));
  };
  const spacer = (count: number): JSX.Element | false =>
    count > 0 && <tr aria-hidden="true" style={{ height: count * rowHeight }} />;
  const selectedInView = selection && selection.index >= start && selection.index < end;

  return (
    <div
      class={wrapped ? 'virtual-table wrapped' : 'virtual-table'}
      ref={scroller}
      style={{
        maxHeight: (rowsInView + 0.6) * rowHeight,
        '--row-height': `${rowHeight}px`,
        '--line-height': `${lineHeight}px`,
      }}
      onScroll={(event) => setTopRow(Math.floor(event.currentTarget.scrollTop / rowHeight))}
    >
      <table
        role={selection && 'grid'}
        tabIndex={0}
        aria-label={label}
        aria-rowcount={rows.length + 1}
        aria-activedescendant={selectedInView ? `${id}-${selection.index}` : undefined}
        onKeyDown={onKeyDown}
        onPointerLeave={() => onPoint?.(null)}
        onBlur={() => onPoint?.(null)}
      >
        <thead>
          <tr aria-rowindex={1}>{columns.map((column, at) => headerCell(column, placeOf(at)))}</tr>
        </thead>
        <tbody>
          {spacer(start)}
          {rows.slice(start, end).map((row, offset) => (
            <tr
              key={start + offset}
              id={`${id}-${start + offset}`}
              class={rowClass?.(row)}
              aria-rowindex={start + offset + 2}
              aria-selected={selection && selection.index === start + offset}
              onPointerEnter={() => onPoint?.(row)}
              onClick={() => {
                selection?.onSelect(row);
                selection?.onOpen(row);
              }}
            >
              {columns.map((column, at) => (
                <td key={column.title} style={placeOf(at)} class={column.numeric ? 'numeric' : undefined}>
                  {column.cell(row)}
                </td>
              ))}
            </tr>
          ))}
          {spacer(rows.length - end)}
        </tbody>
      </table>
    </div>
  );
}

function headerCell<Row>(
  { title, explanation, numeric, sorted, onSort }: TableColumn<Row>,
  style: JSX.CSSProperties,
): JSX.Element {
  return (
    <th
      key={title}
      scope="col"
      class={numeric ? 'numeric' : undefined}
      style={style}
      title={explanation}
      aria-sort={sorted}
    >
      {onSort ? (
        <button type="button" onClick={onSort}>
          {title}
          {sorted && <span aria-hidden="true">{sorted === 'ascending' ? ' ↑' : ' ↓'}</span>}
        </button>
      ) : (
        title
      )}
    </th>
  );
}
