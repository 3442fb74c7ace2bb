import { max } from 'd3-array';
import { scaleLinear } from 'd3-scale';
import type { JSX } from 'preact';
import { useMemo } from 'preact/hooks';
import { largestSize, largestWeights, sparseOf, weightOf, type SparseWeights } from '../../src/shared/weights.js';
import { formatSigned, formatWeight } from '../../src/shared/format.js';
import { nameMargin, plotBox } from './axes.js';
import { Chart, useFrame, type Captions } from './chart.js';
import { featureKeys, type FeatureLink } from './links.js';
import { drawRowLight, drawRowName, rowAt } from './named-rows.js';
import type { Pen } from './pen.js';

interface SideBySideProps extends Captions, FeatureLink {
  names: readonly string[];
  unsigned?: ReadonlySet<number>;
  /** Standardized weights of the same features. Keep the array the same from frame to frame. */
  series: readonly { label: string; weights: SparseWeights }[];
}

const ROWS = 16;
const ROW_HEIGHT = 16;

/** Several models' weights. Each has its own scale, since unpenalized weights can be thousands of times the others. */
export function SideBySideChart(props: SideBySideProps): JSX.Element {
  const { names, unsigned, series, lit, onLight } = props;
  const { features, sizes } = useMemo(() => {
    const sizes = series.map(({ weights }) => largestSize(weights) || 1);
    const prominence = new Float64Array(names.length);
    for (const [column, { weights }] of series.entries()) {
      for (let at = 0; at < weights.values.length; at++)
        prominence[weights.features[at]] += Math.abs(weights.values[at]) / sizes[column];
    }
    return { sizes, features: largestWeights(sparseOf(prominence), ROWS).map(({ feature }) => feature) };
  }, [names, series]);
  const frame = useFrame((features.length + 2) * ROW_HEIGHT);
  const box = plotBox(frame, {
    top: 20,
    right: 0,
    bottom: 0,
    left: nameMargin(
      frame,
      features.map((feature) => names[feature]),
    ),
  });
  const width = (box.right - box.left) / series.length;

  const draw = (pen: Pen): void => {
    for (const [row, feature] of features.entries()) {
      if (feature === lit) drawRowLight(pen, box, box.top + row * ROW_HEIGHT, ROW_HEIGHT);
      drawRowName(pen, box, names[feature], box.top + (row + 0.5) * ROW_HEIGHT, feature === lit);
    }
    for (const [column, { label, weights }] of series.entries()) {
      const left = box.left + column * width;
      const values = features.map((feature) => weightOf(weights, feature));
      const x = scaleLinear([-sizes[column], sizes[column]], [left + 3, left + width - 3]);
      const roomy = (max(values, (value) => pen.measure(formatSigned(value))) ?? 0) + 4 <= width / 2;
      pen.text(label, x(0), 8, { colour: pen.theme.text, bold: true, align: 'center', maxWidth: width - 4 });
      pen.vertical(x(0), box.top, box.top + features.length * ROW_HEIGHT, { colour: pen.theme.muted, alpha: 0.5 });
      for (const [row, value] of values.entries()) {
        const y = box.top + (row + 0.5) * ROW_HEIGHT;
        const isSize = unsigned?.has(features[row]);
        pen.rect(x(0), y - 5, x(value) - x(0), 10, isSize ? pen.theme.accent : pen.signColour(value));
        if (roomy || value === 0)
          pen.text(formatWeight(value, isSize), x(0) + (value < 0 ? 4 : -4), y, {
            align: value < 0 ? 'left' : 'right',
          });
      }
    }
  };
  const describe = (feature: number): string =>
    `${names[feature]}: ${series.map(({ label, weights }) => `${label} ${formatWeight(weightOf(weights, feature), unsigned?.has(feature))}`).join(', ')}`;
  return (
    <Chart
      frame={frame}
      title={props.title ?? 'Weights side by side'}
      explanation={props.explanation ?? 'The leading standardized weights, each model to its own scale.'}
      description={`${features.map(describe).join('; ')}.`}
      layers={[draw]}
      onHover={(point) => onLight?.((point && features[rowAt(box, ROW_HEIGHT, point[1])]) ?? null)}
      keys={featureKeys(props, features)}
    />
  );
}
