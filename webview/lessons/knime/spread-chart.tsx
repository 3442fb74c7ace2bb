import { median, min } from 'd3-array';
import { scaleLinear } from 'd3-scale';
import type { JSX } from 'preact';
import { KNIME, PRIORS } from '../../../src/engine/lessons/articles.js';
import type { SplitAccuracies } from '../../../src/engine/lessons/knime.js';
import { RUN_LABELS } from '../../../src/engine/lessons/titles.js';
import { drawXAxis, plotBox, seriesStroke, ticksOf } from '../../charts/axes.js';
import { Chart, useFrame } from '../../charts/chart.js';
import { drawRowName } from '../../charts/named-rows.js';
import type { Pen } from '../../charts/pen.js';
import { formatPercent, formatShare } from '../../../src/shared/format.js';

/** Spreads the dots of a row evenly, however many there are. */
const GOLDEN = 0.618;

/** `splits` holds at least one. */
export function SpreadChart({ splits, withArticle }: { splits: SplitAccuracies[]; withArticle: boolean }): JSX.Element {
  const frame = useFrame();
  const box = plotBox(frame, { left: 60, top: 0 });
  const lowest = min(splits.flatMap((split) => Object.values(split)))!;
  const x = scaleLinear([Math.min(0.8, lowest - 0.01), 1], [box.left, box.right]).nice(5);
  const height = (box.bottom - box.top) / PRIORS.length;
  const medians = PRIORS.map((prior) => median(splits, (split) => split[prior])!);

  const draw = (pen: Pen): void => {
    const ticks = ticksOf(x, 70, formatShare);
    for (const { at } of ticks) pen.vertical(at, box.top, box.bottom, { colour: pen.theme.grid });
    drawXAxis(pen, box, ticks, 'test accuracy');
    for (const [row, prior] of PRIORS.entries()) {
      const y = box.top + (row + 0.55) * height;
      const { colour } = seriesStroke(pen, row);
      drawRowName(pen, box, RUN_LABELS[prior], y);
      splits.forEach((split, at) =>
        pen.dot([x(split[prior]), y + 24 * (((at * GOLDEN + 0.5) % 1) - 0.5)], 3.5, colour, 0.75),
      );
      pen.vertical(x(medians[row]), y - 17, y + 17, { colour: pen.theme.text, width: 2 });
      const labelAt = Math.min(x(medians[row]), box.right - 8);
      pen.text(formatPercent(medians[row]), labelAt, y - 26, { colour: pen.theme.text, align: 'center', bold: true });
      if (withArticle)
        pen.text('▲', x(KNIME.testAccuracy[prior]), y + 22, { colour: pen.theme.text, align: 'center', size: 9 });
    }
  };
  const count = splits.length === 1 ? 'one split' : `${splits.length} splits`;
  return (
    <Chart
      frame={frame}
      title={`Accuracy over ${count}`}
      explanation={`Each dot is one choice of training rows. The bar is the median${withArticle ? ', and ▲ the article’s figure' : ''}.`}
      description={`medians ${PRIORS.map((prior, row) => `${RUN_LABELS[prior]} ${formatPercent(medians[row])}`).join(', ')}.`}
      layers={[draw]}
    />
  );
}
