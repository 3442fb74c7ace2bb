import type { ComponentChildren, JSX } from 'preact';
import { useId, useRef, useState } from 'preact/hooks';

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
  rowHeight?: number;
  rowClass?: (row: Row) => string;
  onPoint?: (row: Row | null) => void;
  /** Makes the table a grid. The arrow keys select a row; Enter or a click also opens it. */
  selection?: { index: number; onSelect: (row: Row) => void; onOpen: (row: Row) => void };
}

const ROWS_IN_VIEW = 13;
const SPARE_ROWS = 6;
const FLEXIBLE_WIDTH = 130;

/** Only the rows in view are in the page. The last is cut in half, to show that more follow. */
export function VirtualTable<Row>(props: VirtualTableProps<Row>): JSX.Element {
  const { label, columns, rows, rowHeight = 24, rowClass, onPoint, selection } = props;
  const id = useId();
  const scroller = useRef<HTMLDivElement>(null);
  const [topRow, setTopRow] = useState(0);
  const start = Math.max(0, Math.min(topRow, rows.length - ROWS_IN_VIEW) - SPARE_ROWS);
  const end = Math.min(rows.length, start + ROWS_IN_VIEW + 2 * SPARE_ROWS);

  const onKeyDown = (event: KeyboardEvent): void => {
    if (!selection || event.target !== event.currentTarget || rows.length === 0) return;
    const { index } = selection;
    if (event.key === 'Enter' && index >= 0) selection.onOpen(rows[index]);
    const moves = {
      ArrowUp: -1,
      ArrowDown: 1,
      PageUp: -ROWS_IN_VIEW,
      PageDown: ROWS_IN_VIEW,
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
      class="virtual-table"
      ref={scroller}
      style={{ maxHeight: (ROWS_IN_VIEW + 0.6) * rowHeight, '--row-height': `${rowHeight}px` }}
      onScroll={(event) => setTopRow(Math.floor(event.currentTarget.scrollTop / rowHeight))}
    >
      <table
        role={selection && 'grid'}
        tabIndex={0}
        aria-label={label}
        aria-rowcount={rows.length + 1}
        aria-activedescendant={selectedInView ? `${id}-${selection.index}` : undefined}
        style={{ minWidth: columns.reduce((sum, column) => sum + (column.width ?? FLEXIBLE_WIDTH), 0) }}
        onKeyDown={onKeyDown}
        onPointerLeave={() => onPoint?.(null)}
        onBlur={() => onPoint?.(null)}
      >
        <thead>
          <tr aria-rowindex={1}>{columns.map(headerCell)}</tr>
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
              {columns.map((column) => (
                <td key={column.title} class={column.numeric ? 'numeric' : undefined}>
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

function headerCell<Row>({ title, explanation, width, numeric, sorted, onSort }: TableColumn<Row>): JSX.Element {
  return (
    <th
      key={title}
      scope="col"
      class={numeric ? 'numeric' : undefined}
      style={{ width }}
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
