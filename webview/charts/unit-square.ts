import { scaleLinear } from 'd3-scale';
import { formatShare } from '../../src/shared/format.js';
import { drawXAxis, drawYAxis, plotBox, ticksOf } from './axes.js';
import type { Frame } from './chart.js';
import type { Box, Pen, Point } from './pen.js';

/** Draws axes from 0 to 100% with a line of reference, by default the diagonal, and returns where a pair of shares lies on them. */
export function drawUnitSquare(
  pen: Pen,
  frame: Frame,
  xName: string,
  yName: string,
  [left, right]: [number, number] = [0, 1],
): { box: Box; place: (x: number, y: number) => Point } {
  const box = plotBox(frame, { left: 54 });
  const x = scaleLinear([0, 1], [box.left, box.right]);
  const y = scaleLinear([0, 1], [box.bottom, box.top]);
  const place = (across: number, up: number): Point => [x(across), y(up)];
  drawYAxis(pen, box, ticksOf(y, 40, formatShare), yName);
  drawXAxis(pen, box, ticksOf(x, 70, formatShare), xName);
  pen.line([place(0, left), place(1, right)], { colour: pen.theme.muted, dash: [2, 4], alpha: 0.8 });
  return { box, place };
}
