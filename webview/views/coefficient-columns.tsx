import type { ComponentChildren } from 'preact';
import { interval95, twoSidedP } from '../../src/engine/export/coefficients.js';
import type { Coefficient, CoefficientList } from '../../src/shared/coefficients.js';
import { formatDigits, formatRatio, formatShare, formatSigned, formatWeight } from '../../src/shared/format.js';

/** A column of numbers in the coefficient table. NaN is a cell with no value. */
export interface CoefficientColumn {
  title: string;
  explanation: string;
  width: number;
  value: (row: Coefficient) => number;
  show: (value: number, row: Coefficient) => ComponentChildren;
  /** Sorts by size, whatever the sign. */
  bySize?: boolean;
}

const WEIGHT: CoefficientColumn = {
  title: 'Weight',
  explanation: 'the change in log-odds for one unit of the column',
  width: 88,
  value: (row) => row.weight,
  show: formatSigned,
};

export function effectColumns({ rows, multinomial }: CoefficientList): CoefficientColumn[] {
  const largest = rows.reduce((size, row) => Math.max(size, Math.abs(row.standardized)), 0) || 1;
  const columns: CoefficientColumn[] = [
    WEIGHT,
    {
      title: 'Standardized',
      explanation: 'the same for one standard deviation, so features compare',
      width: 156,
      value: (row) => row.standardized,
      bySize: true,
      show: (value, { kind }) => (
        <>
          {formatWeight(value, kind === 'shape')}
          <span
            class={kind === 'shape' ? 'bar both' : value < 0 ? 'bar negative' : 'bar'}
            style={{ '--size': Math.abs(value) / largest }}
          />
        </>
      ),
    },
    {
      title: 'Odds ratio',
      explanation: `what one unit multiplies the odds by${multinomial ? ', against a class with no weight on it' : ''}`,
      width: 102,
      value: (row) => Math.exp(row.weight),
      show: formatRatio,
    },
  ];
  if (rows.every((row) => row.stability === undefined)) return columns;
  const explanation = 'the share of subsamples that chose the feature';
  return [
    ...columns,
    { title: 'Stability', explanation, width: 88, value: (row) => row.stability ?? 0, show: formatShare },
  ];
}

export function uncertaintyColumns(posterior: boolean): CoefficientColumn[] {
  const error = (row: Coefficient): number => row.standardError || NaN;
  const column = (
    title: string,
    explanation: string,
    value: CoefficientColumn['value'],
    width: number = 88,
  ): CoefficientColumn => ({
    title,
    explanation,
    width,
    value,
    show: formatDigits,
  });
  const bounds = ['95% low', '95% high'].map((title, end) =>
    column(
      title,
      `the ${end ? 'upper' : 'lower'} end of the interval`,
      (row) => interval95(row.weight, error(row))[end],
    ),
  );
  if (posterior)
    return [WEIGHT, column('Posterior SD', 'the spread of the weight, given data and prior', error, 116), ...bounds];
  return [
    WEIGHT,
    ...bounds,
    column('Std. error', 'how much the weight would vary from sample to sample', error),
    { ...column('z', 'the weight over its standard error', (row) => row.weight / error(row)), bySize: true },
    column('P', 'the chance of a z this large if the true weight were zero', (row) =>
      twoSidedP(row.weight / error(row)),
    ),
  ];
}
