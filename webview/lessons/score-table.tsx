import type { JSX } from 'preact';

export interface Line<Run> {
  name: string;
  explanation: string;
  show: (run: Run) => string;
  /** The figure that the lesson is about. */
  leading?: boolean;
}

interface ScoreTableProps<Run> {
  label: string;
  lines: readonly Line<Run>[];
  /** A column stays blank until its run arrives. */
  columns: readonly { label: string; run: Run | undefined }[];
}

export function ScoreTable<Run>({ label, lines, columns }: ScoreTableProps<Run>): JSX.Element {
  return (
    <table class="plain-table scores" aria-label={label}>
      <thead>
        <tr>
          <th scope="col">{label}</th>
          {columns.map((column) => (
            <th key={column.label} scope="col" class="numeric">
              {column.label}
            </th>
          ))}
        </tr>
      </thead>
      <tbody>
        {lines.map(({ name, explanation, show, leading }) => (
          <tr key={name} class={leading ? 'leading' : undefined}>
            <th scope="row">
              {name} <span class="hint">{explanation}</span>
            </th>
            {columns.map((column) => (
              <td key={column.label} class="numeric">
                {column.run ? show(column.run) : '…'}
              </td>
            ))}
          </tr>
        ))}
      </tbody>
    </table>
  );
}
