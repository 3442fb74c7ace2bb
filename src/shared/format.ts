import { format } from 'd3-format';
import { nearOneText } from '../engine/model/odds-ratios.js';
import { valueLabel, type NumberInput } from '../engine/table/input.js';

const trimmed = format(',.3~r');
const padded = format(',.3r');
const scientific = format('.2~e');
const percent = format('.1%');
const threePlaces = format('.3f');

export const NO_VALUE = '–';
export const formatWhole = format(',.0f');
export const formatShare = format('.0%');

/** At most three significant digits. */
export function formatNumber(value: number): string {
  return formatWith(trimmed, value);
}

/** Exactly three significant digits, for numbers that stand in a column. */
export function formatDigits(value: number): string {
  return formatWith(padded, value);
}

export function formatSigned(value: number): string {
  return (value > 0 ? '+' : '') + formatDigits(value);
}

/** A standardized weight, or the size of a curve's or a pair's effect, which goes both ways. */
export function formatWeight(value: number, isSize: boolean = false): string {
  return isSize && value > 0 ? `±${formatDigits(value)}` : formatSigned(value);
}

function formatWith(plain: (value: number) => string, value: number): string {
  if (Number.isNaN(value)) return NO_VALUE;
  if (!Number.isFinite(value)) return value > 0 ? '∞' : '−∞';
  if (value === 0) return '0';
  const size = Math.abs(value);
  return size < 1e-4 || size >= 1e6 ? scientific(value) : plain(value);
}

/** A place on an input's axis. Years and the like keep their last digit. */
export function formatValue(input: NumberInput, value: number): string {
  if (input.kind === 'date') return valueLabel(input, Math.round(value));
  if (input.kind === 'time') return valueLabel(input, Math.round(60 * Math.max(value, 0)) / 60);
  if (input.unit === '%') return `${formatNumber(100 * value)}%`;
  return Math.abs(value) >= 1000 && Math.abs(value) < 1e6 ? String(Math.round(value)) : formatNumber(value);
}

export function formatRatio(ratio: number): string {
  if (ratio === 0) return '≈ 0';
  return Math.abs(ratio - 1) < 0.1 ? nearOneText(ratio) : formatDigits(ratio);
}

export function formatPercent(value: number | null): string {
  return value === null ? NO_VALUE : percent(value);
}

export function formatScore(value: number | null): string {
  return value === null ? NO_VALUE : threePlaces(value);
}

export const PENALTY_NAMES = {
  l1: 'L1',
  l2: 'L2',
  'elastic-net': 'Elastic net',
  firth: 'Firth',
  none: 'No penalty',
} as const;
export const SHAPE_NAMES = { straight: 'Straight', curves: 'Curves', pairs: 'Curves and pairs' } as const;
export const SCORE_NAMES = { 'log-loss': 'log-loss', auc: 'AUC', error: 'error rate' } as const;
