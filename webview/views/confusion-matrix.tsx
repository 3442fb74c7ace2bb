import { sum } from 'd3-array';
import type { JSX } from 'preact';
import { formatNumber, formatWhole } from '../../src/shared/format.js';

interface ConfusionMatrixProps {
  label: string;
  classes: readonly string[];
  /** `counts[actual][predicted]` */
  counts: readonly number[][];
}

/** Row weights make counts fractional. */
const formatCount = (count: number): string => (count >= 100 ? formatWhole(count) : formatNumber(count));

export function ConfusionMatrix({ label, classes, counts }: ConfusionMatrixProps): JSX.Element {
  const heading = (scope: string, name: string): JSX.Element => (
    <th key={name} scope={scope} title={name}>
      {name}
    </th>
  );
  return (
    <div class="scrolls" tabIndex={0} role="group" aria-label={label}>
      <table class="confusion">
        <thead>
          <tr>
            <td class="hint">actual ↓ predicted →</td>
            {classes.map((name) => heading('col', name))}
          </tr>
        </thead>
        <tbody>
          {counts.map((row, actual) => (
            <tr key={actual}>
              {heading('row', classes[actual])}
              {row.map((count, predicted) => (
                <td
                  key={predicted}
                  class={actual === predicted ? 'right' : 'wrong'}
                  style={{ '--share': count / (sum(row) || 1) }}
                >
                  {formatCount(count)}
                </td>
              ))}
            </tr>
          ))}
        </tbody>
      </table>
    </div>
  );
}
