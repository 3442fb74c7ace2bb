import { scaleLinear } from 'd3-scale';
import type { JSX } from 'preact';
import { largestWeights, weightOf, type SparseWeights, type Weight } from '../../src/shared/weights.js';
import { formatNumber, formatShare, formatWeight, formatWhole } from '../../src/shared/format.js';
import { drawEmpty, drawXAxis, nameMargin, plotBox, ticksOf } from './axes.js';
import { Chart, useFrame, type Captions } from './chart.js';
import { featureKeys, type FeatureLink } from './links.js';
import { drawRowLight, drawRowName, rowAt } from './named-rows.js';
import type { Pen } from './pen.js';

interface WeightsChartProps extends Captions, FeatureLink {
  names: readonly string[];
  /** The bars that are sizes, and have no direction. */
  unsigned?: ReadonlySet<number>;
  /** Null while there are none to show yet. */
  weights: SparseWeights | null;
  /** The axis reaches at least this far each way, so that bars visibly shrink from one frame to the next. */
  reach?: number;
  /** The first weights are shown, in their order, instead of the largest. */
  isOrdered?: boolean;
  axisName?: string;
  height?: number;
  /** Shown where there is no bar to draw. */
  whenEmpty?: string;
  /** The values are shares from 0 to 1, not signed weights. */
  shares?: boolean;
  /** A value that gets a dashed line. */
  cutOff?: number;
}

const ROW_HEIGHT = 15;
const TALLEST_ROW = 24;
const FOOT_HEIGHT = 16;

export function WeightsChart(props: WeightsChartProps): JSX.Element {
  const { names, unsigned, weights, reach = 0, axisName = 'standardized weight', shares, lit = null, onLight } = props;
  const frame = useFrame(props.height);
  // The margin comes from a fixed sample of names, so the axis holds still while the bars change.
  const box = plotBox(frame, { left: nameMargin(frame, names.slice(0, 500)), top: 2 });
  const room = box.bottom - box.top - FOOT_HEIGHT;
  const bars = weights ? (props.isOrdered ? firstWeights : largestWeights)(weights, Math.floor(room / ROW_HEIGHT)) : [];
  const rowHeight = Math.min(TALLEST_ROW, room / Math.max(1, bars.length));
  const size = Math.max(reach, ...bars.map(({ value }) => Math.abs(value))) || 1;
  const x = shares
    ? scaleLinear([0, 1], [box.left + 36, box.right - 2])
    : scaleLinear([-size, size], [box.left + 2, box.right - 2]);
  const format = (value: number, feature: number): string =>
    shares ? formatShare(value) : formatWeight(value, unsigned?.has(feature));
  const describe = (feature: number): string => `${names[feature]} ${format(weightOf(weights!, feature), feature)}`;
  const folded = weights
    ? describeFolded(weights.values.length - bars.length, names.length - weights.values.length)
    : '';

  const draw = (pen: Pen): void => {
    drawXAxis(pen, box, ticksOf(x, 56, shares ? formatShare : formatNumber), axisName);
    if (!weights) return;
    if (bars.length === 0) return drawEmpty(pen, box, props.whenEmpty ?? 'Every weight is zero');
    pen.vertical(x(0), box.top, box.bottom - FOOT_HEIGHT, { colour: pen.theme.muted, alpha: 0.5 });
    for (const [row, { feature, value }] of bars.entries()) {
      const top = box.top + row * rowHeight;
      const middle = top + rowHeight / 2;
      if (feature === lit) drawRowLight(pen, box, top, rowHeight);
      drawRowName(pen, box, names[feature], middle, feature === lit);
      pen.rect(
        x(0),
        top + rowHeight * 0.16,
        x(value) - x(0),
        rowHeight * 0.68,
        shares || unsigned?.has(feature) ? pen.theme.accent : pen.signColour(value),
      );
      pen.text(format(value, feature), x(0) + (value < 0 ? 6 : -5), middle, { align: value < 0 ? 'left' : 'right' });
    }
    if (props.cutOff)
      pen.vertical(x(props.cutOff), box.top, box.bottom - FOOT_HEIGHT, { colour: pen.theme.text, dash: [4, 3] });
    const hidden = lit !== null && !bars.some(({ feature }) => feature === lit);
    const foot = hidden ? describe(lit) : folded;
    const style = { align: 'center', maxWidth: box.right - box.left, bold: hidden } as const;
    pen.text(foot, (box.left + box.right) / 2, box.bottom - 8, hidden ? { ...style, colour: pen.theme.text } : style);
  };
  const listed = bars.map(({ feature }) => describe(feature));
  return (
    <Chart
      frame={frame}
      title={props.title ?? 'Weights'}
      explanation={
        props.explanation ??
        (unsigned?.size
          ? 'To the right raises the odds; ± is a curve or a pair.'
          : 'Bars to the right raise the odds; to the left, lower them.')
      }
      description={weights ? `${[...listed, folded].filter(Boolean).join(', ')}.` : 'none yet.'}
      layers={[draw]}
      onHover={(point) => onLight?.((point && bars[rowAt(box, rowHeight, point[1])]?.feature) ?? null)}
      keys={featureKeys(
        props,
        bars.map(({ feature }) => feature),
      )}
    />
  );
}

function firstWeights({ features, values }: SparseWeights, limit: number): Weight[] {
  return Array.from({ length: Math.min(limit, values.length) }, (_, at) => ({
    feature: features[at],
    value: values[at],
  }));
}

function describeFolded(smaller: number, zeros: number): string {
  const parts = [smaller > 0 && `${formatWhole(smaller)} smaller`, zeros > 0 && `${formatWhole(zeros)} at zero`];
  return parts.filter(Boolean).join(' · ');
}

/** The height of a chart that has only these bars to show, within reason. */
export function heightFor(bars: number): number {
  return Math.min(340, 60 + Math.max(2, bars) * TALLEST_ROW);
}
