import { range } from 'd3-array';
import { scaleLinear } from 'd3-scale';
import { formatNumber } from '../../src/shared/format.js';
import { drawXAxis, type Scale, type Tick } from './axes.js';
import type { Box, Pen } from './pen.js';

/** Positions go by index, like the slider's. That is a log scale on the usual grid, and copes with a lambda of 0. */
export function lambdaScale(lambdas: readonly number[], box: Box): Scale {
  return scaleLinear([-0.5, Math.max(1, lambdas.length) - 0.5], [box.left, box.right]);
}

export function indexAt(scale: Scale, x: number, count: number): number {
  return Math.max(0, Math.min(count - 1, Math.round(scale.invert(x))));
}

function lambdaTicks(lambdas: readonly number[], scale: Scale): Tick[] {
  const logs = lambdas.filter((lambda) => lambda > 0).map(Math.log10);
  const decades = range(Math.floor(logs[0]), logs[logs.length - 1] - 1e-9, -1);
  if (decades.length < 2 || logs.length < lambdas.length) {
    const indices = range(0, lambdas.length, Math.ceil(lambdas.length / 8));
    return indices.map((index) => ({ at: scale(index), label: formatNumber(lambdas[index]) }));
  }
  const indexOfLog = scaleLinear(logs, range(logs.length));
  return decades.map((decade) => ({
    at: scale(indexOfLog(decade)),
    label: Math.abs(decade) > 3 ? `1e${decade}` : formatNumber(10 ** decade),
  }));
}

export function drawLambdaAxis(pen: Pen, box: Box, lambdas: readonly number[], scale: Scale): void {
  drawXAxis(pen, box, lambdaTicks(lambdas, scale), 'lambda, strong → weak');
}

export function drawCursor(pen: Pen, box: Box, x: number): void {
  pen.vertical(x, box.top, box.bottom, { colour: pen.theme.text, alpha: 0.85 });
}
