import type { JSX } from 'preact';
import { spellStrength } from '../../src/engine/strength.js';
import { formatNumber } from '../../src/shared/format.js';

const PRIOR_NAMES = { gauss: 'Gauss', laplace: 'Laplace' };

/** The other ways to write one lambda. `rows` is the number of training rows. */
export function Spellings({ lambda, l1Ratio, rows }: { lambda: number; l1Ratio: number; rows: number }): JSX.Element {
  const { summed, c, prior, variance } = spellStrength(lambda, l1Ratio, rows);
  if (prior === 'uniform') return <span class="hint facts">No penalty: a uniform prior</span>;
  return (
    <span class="hint facts">
      <span title="scikit-learn's C: 1 / (rows × lambda)">C {formatNumber(c)}</span>
      {prior && (
        <span title="The variance of the prior on each standardized weight that gives this penalty">
          {PRIOR_NAMES[prior]} variance {formatNumber(variance!)}
        </span>
      )}
      <span title="The strength against the summed log-loss: rows × lambda">summed {formatNumber(summed)}</span>
      {!prior && <span title="The share of L1 in the penalty">L1 ratio {formatNumber(l1Ratio)}</span>}
    </span>
  );
}
