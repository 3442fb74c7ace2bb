import { extent } from 'd3-array';
import { scaleLinear } from 'd3-scale';
import type { JSX } from 'preact';
import { useMemo } from 'preact/hooks';
import type { Coefficient } from '../../src/shared/coefficients.js';
import { largestWeights, sparseOf } from '../../src/shared/weights.js';
import { formatNumber, formatWhole } from '../../src/shared/format.js';
import { drawXAxis, nameMargin, plotBox, ticksOf } from './axes.js';
import { Chart, useFrame } from './chart.js';
import { featureKeys, type FeatureLink } from './links.js';
import { drawRowLight, drawRowName, rowAt } from './named-rows.js';
import type { Pen } from './pen.js';

interface ForestPlotProps extends FeatureLink {
  rows: readonly Coefficient[];
  posterior: boolean;
}

const MOST_ROWS = 20;
const ROW_HEIGHT = 17;

/** The weights that lie the most standard errors from zero, standardized so that they share an axis. */
export function ForestPlot(props: ForestPlotProps): JSX.Element {
  const { rows, posterior, lit, onLight } = props;
  const shown = useMemo(() => {
    const scores = sparseOf(rows.map(({ z = 0 }) => z));
    return largestWeights(scores, MOST_ROWS)
      .map(({ feature }) => rows[feature])
      .map((row) => ({ ...row, interval: row.interval!.map((end) => end * row.scale) }));
  }, [rows]);
  const frame = useFrame(shown.length * ROW_HEIGHT + 44);
  const box = plotBox(frame, {
    top: 4,
    left: nameMargin(
      frame,
      shown.map(({ name }) => name),
    ),
  });
  const [low = -1, high = 1] = extent([0, ...shown.flatMap(({ interval }) => interval)]);
  const x = scaleLinear([low, high], [box.left + 6, box.right - 6]);

  const draw = (pen: Pen): void => {
    drawXAxis(pen, box, ticksOf(x, 70), 'standardized weight');
    pen.vertical(x(0), box.top, box.bottom, { colour: pen.theme.muted, dash: [3, 3] });
    for (const [row, { feature, name, standardized, interval }] of shown.entries()) {
      const y = box.top + (row + 0.5) * ROW_HEIGHT;
      const clear = interval[0] > 0 || interval[1] < 0;
      const colour = clear ? pen.signColour(standardized) : pen.theme.muted;
      if (feature === lit) drawRowLight(pen, box, y - ROW_HEIGHT / 2, ROW_HEIGHT);
      drawRowName(pen, box, name, y, feature === lit);
      pen.line(
        [
          [x(interval[0]), y],
          [x(interval[1]), y],
        ],
        { colour, width: 2 },
      );
      pen[clear ? 'dot' : 'ring']([x(standardized), y], 4, colour);
    }
  };
  const listed = shown.map(({ name, interval }) => `${name} from ${interval.map(formatNumber).join(' to ')}`);
  const estimates = rows.filter(({ z }) => z).length;
  const some = shown.length < estimates ? ` Shown: the clearest ${shown.length} of ${formatWhole(estimates)}.` : '';
  return (
    <Chart
      frame={frame}
      title={posterior ? '95% posterior intervals' : '95% confidence intervals'}
      explanation={`Where each weight plausibly lies. A hollow dot’s interval includes zero.${some}`}
      description={`${listed.join('; ')}.`}
      layers={[draw]}
      onHover={(point) => onLight?.((point && shown[rowAt(box, ROW_HEIGHT, point[1])]?.feature) ?? null)}
      keys={featureKeys(
        props,
        shown.map(({ feature }) => feature),
      )}
    />
  );
}
