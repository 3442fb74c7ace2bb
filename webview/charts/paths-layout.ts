import { least, max, min } from 'd3-array';
import { scaleLinear, scaleSymlog } from 'd3-scale';
import type { WeightPath } from '../../src/shared/path.js';
import { largestSize, largestWeights, NO_WEIGHTS, sparseOf, weightOf } from '../../src/shared/weights.js';
import { formatNumber } from '../../src/shared/format.js';
import { nameMargin, plotBox, ticksOf, type Scale, type Tick } from './axes.js';
import type { Frame } from './chart.js';
import { indexAt, lambdaScale } from './lambda-axis.js';
import type { Box, Point } from './pen.js';

const LEADERS = 8;
const LINES = 120;
const LABEL_HEIGHT = 13;
const REACH = 12;
/** Weights that outgrow the chosen model's by more than this would flatten it on a linear scale. */
const COMPRESS_BEYOND = 4;

interface PathLine {
  feature: number;
  points: Point[];
  /** In the chosen model, else at the end. */
  positive: boolean;
}

export interface PathsLayout {
  box: Box;
  x: Scale;
  y: Scale;
  yTicks: Tick[];
  compressed: boolean;
  /** The named lines, top first. */
  leaders: (PathLine & { labelY: number })[];
  others: PathLine[];
  /** The range of all the weights that have no line, and how many those are. */
  folded: { count: number; upper: Point[]; lower: Point[] };
}

export function layOutPaths(frame: Frame, path: WeightPath, anchor: number | undefined): PathsLayout {
  const { steps, names } = path;
  const anchored = steps[anchor ?? steps.length - 1] ?? NO_WEIGHTS;
  const candidates = [...largestWeights(anchored, LEADERS), ...largestWeights(sparseOf(path.peaks), LINES)];
  const drawn = [...new Set(candidates.map(({ feature }) => feature))];
  const named = drawn.slice(0, LEADERS);
  const box = plotBox(frame, {
    left: largestSize(anchored) < 0.3 ? 60 : 46,
    right: nameMargin(
      frame,
      named.map((feature) => names[feature]),
    ),
  });

  const series = drawn.map((feature) => steps.map((step) => weightOf(step, feature)));
  const ranges = foldedRanges(path, drawn);
  const everything = [...series.flat(), ...ranges.flat()];
  const domain = [Math.min(0, min(everything) ?? -1), Math.max(0, max(everything) ?? 1)];
  if (domain[0] === domain[1]) domain.splice(0, 2, -1, 1);
  const typical = largestSize(anchored);
  const compressed = typical > 0 && Math.max(-domain[0], domain[1]) > COMPRESS_BEYOND * typical;
  const knee = 10 ** Math.floor(Math.log10(typical));
  const x = lambdaScale(path.lambdas, box);
  const y = (compressed ? scaleSymlog().constant(knee) : scaleLinear()).domain(domain).range([box.bottom - 6, box.top]);

  const pointsOf = (values: number[]): Point[] => values.map((value, step) => [x(step), y(value)]);
  const lines = drawn.map((feature, line) => ({
    feature,
    points: pointsOf(series[line]),
    positive: (weightOf(anchored, feature) || series[line].at(-1)!) >= 0,
  }));
  return {
    box,
    x,
    y,
    compressed,
    yTicks: compressed ? compressedTicks(y, knee) : ticksOf(y, 36),
    leaders: placeLabels(lines.slice(0, LEADERS), box),
    others: lines.slice(LEADERS),
    folded: {
      count: path.order.length - drawn.length,
      lower: pointsOf(ranges.map(([low]) => low)),
      upper: pointsOf(ranges.map(([, high]) => high)),
    },
  };
}

function foldedRanges({ steps, names }: WeightPath, drawn: number[]): number[][] {
  const isDrawn = new Uint8Array(names.length);
  for (const feature of drawn) isDrawn[feature] = 1;
  return steps.map(({ features, values }) => {
    let low = 0;
    let high = 0;
    for (let at = 0; at < values.length; at++) {
      if (isDrawn[features[at]]) continue;
      if (values[at] < low) low = values[at];
      else if (values[at] > high) high = values[at];
    }
    return [low, high];
  });
}

function compressedTicks(y: Scale, knee: number): Tick[] {
  const [low, high] = y.domain();
  const stride = Math.abs(y(10 * knee) - y(3 * knee)) < 16 ? [1, 10, 100, 1e3, 1e4] : [1, 3, 10, 30, 100, 300, 1e3];
  const values = [0, ...stride.flatMap((multiple) => [multiple * knee, -multiple * knee])];
  return values
    .filter((value) => value >= low && value <= high && (value === 0 || Math.abs(y(value) - y(0)) > 11))
    .map((value) => ({ at: y(value), label: formatNumber(value) }));
}

/** Each label sits at its line's end, pushed just far enough to clear its neighbours. */
function placeLabels(lines: PathLine[], box: Box): PathsLayout['leaders'] {
  const placed = lines.map((line) => ({ ...line, labelY: line.points.at(-1)![1] })).sort((a, b) => a.labelY - b.labelY);
  let limit = box.top;
  for (const line of placed) limit = (line.labelY = Math.max(line.labelY, limit)) + LABEL_HEIGHT;
  limit = box.bottom - 4;
  for (const line of placed.toReversed()) limit = (line.labelY = Math.min(line.labelY, limit)) - LABEL_HEIGHT;
  return placed;
}

/** The feature whose line or label is under the pointer. */
export function featureNear({ box, x, leaders, others }: PathsLayout, [left, top]: Point): number | null {
  const onLine = ({ points }: PathLine): number => Math.abs(points[indexAt(x, left, points.length)][1] - top);
  const distances =
    left > box.right
      ? leaders.map(({ feature, labelY }) => ({ feature, distance: Math.abs(labelY - top) }))
      : [...leaders, ...others].map((line) => ({ feature: line.feature, distance: onLine(line) }));
  const nearest = least(distances, ({ distance }) => distance);
  return nearest && nearest.distance <= REACH ? nearest.feature : null;
}
