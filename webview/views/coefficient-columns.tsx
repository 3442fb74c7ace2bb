import type { ComponentChildren } from 'preact';
import { twoSidedP } from '../../src/engine/export/coefficients.js';
import type { Coefficient, CoefficientList } from '../../src/shared/coefficients.js';
import {
  formatDigits,
  formatRatio,
  formatShare,
  formatSigned,
  formatWeight,
  NO_VALUE,
} from '../../src/shared/format.js';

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

function oddsRatioColumn(multinomial: boolean): CoefficientColumn {
  return {
    title: 'Odds ratio',
    explanation: `what one unit, or a level in place of the one under Against, multiplies the odds by${multinomial ? ', against a class with no weight on it' : ''}`,
    width: 102,
    value: (row) => Math.exp(row.ratio.logRatio),
    show: formatRatio,
  };
}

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
    oddsRatioColumn(multinomial),
  ];
  if (rows.every((row) => row.stability === undefined)) return columns;
  const explanation = `the share of subsamples that chose the feature${multinomial ? ' in any class' : ''}`;
  return [
    ...columns,
    {
      title: 'Stability',
      explanation,
      width: 88,
      value: (row) => row.stability ?? NaN,
      show: (value) => (Number.isNaN(value) ? NO_VALUE : formatShare(value)),
    },
  ];
}

export function uncertaintyColumns(posterior: boolean, multinomial: boolean): CoefficientColumn[] {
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
  const ratio = [
    oddsRatioColumn(multinomial),
    ...['Ratio low', 'Ratio high'].map((title, end) => ({
      ...column(
        title,
        `the ${end ? 'upper' : 'lower'} end of the odds ratio’s 95% interval`,
        (row) => Math.exp(row.ratio.interval?.[end] ?? NaN),
        96,
      ),
      show: formatRatio,
    })),
  ];
  if (posterior)
    return [WEIGHT, column('Posterior SD', 'the spread of the weight, given data and prior', error, 116), ...ratio];
  return [
    WEIGHT,
    column('Std. error', 'how much the weight would vary from sample to sample', error),
    {
      ...column('z', 'how far the weight lies from zero, in standard errors', (row) => row.z ?? NaN, 64),
      bySize: true,
    },
    column('P', 'the chance of a z this large if the true weight were zero', (row) => twoSidedP(row.z ?? NaN)),
    ...ratio,
  ];
}
