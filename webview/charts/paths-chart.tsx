import type { JSX } from 'preact';
import { useCallback, useMemo } from 'preact/hooks';
import { count, listNames } from '../../src/engine/notes.js';
import type { WeightPath } from '../../src/shared/path.js';
import { weightOf } from '../../src/shared/weights.js';
import { formatWeight, formatWhole } from '../../src/shared/format.js';
import { drawEmpty, drawYAxis } from './axes.js';
import { Chart, useFrame, type Captions } from './chart.js';
import { drawCursor, drawLambdaAxis, indexAt } from './lambda-axis.js';
import { cursorKeys, featureKeys, type CursorLink, type FeatureLink } from './links.js';
import { featureNear, layOutPaths, type PathsLayout } from './paths-layout.js';
import type { Pen, Point } from './pen.js';

interface PathsChartProps extends Captions, CursorLink, FeatureLink {
  path: WeightPath;
  /** The step whose largest weights are named. The last, if not given. */
  anchor?: number;
}

export function PathsChart(props: PathsChartProps): JSX.Element {
  const { path, anchor, cursor, onCursor, lit = null, onLight } = props;
  const frame = useFrame();
  const layout = useMemo(() => layOutPaths(frame, path, anchor), [frame, path, anchor]);
  const drawStill = useCallback((pen: Pen) => drawPaths(pen, layout, path, frame.width), [layout]);
  const drawMoving = (pen: Pen): void => {
    if (lit !== null && path.steps.length > 0) drawLit(pen, layout, path, lit, cursor ?? path.steps.length - 1);
    if (cursor !== undefined && cursor < path.steps.length) drawCursor(pen, layout.box, layout.x(cursor));
  };
  const leaders = layout.leaders.map(({ feature }) => feature);
  const leading =
    leaders.length > 0 ? ` The leaders are ${listNames(leaders.map((feature) => path.names[feature]))}.` : '';
  return (
    <Chart
      frame={frame}
      title={props.title ?? 'Coefficient paths'}
      explanation={props.explanation ?? 'Each line is a weight, growing as the penalty eases.'}
      description={`${count(path.order.length, 'weight')} over ${count(path.steps.length, 'strength')}.${leading}`}
      layers={[drawStill, drawMoving]}
      onHover={(point) => onLight?.(point && featureNear(layout, point))}
      onDrag={onCursor && (([x]) => onCursor(indexAt(layout.x, x, path.steps.length)))}
      keys={{ ...cursorKeys(props, path.steps.length), ...featureKeys(props, leaders) }}
    />
  );
}

function drawPaths(pen: Pen, layout: PathsLayout, path: WeightPath, width: number): void {
  const { box, leaders, others, folded } = layout;
  const { muted, warm, cool, text } = pen.theme;
  drawYAxis(pen, box, layout.yTicks, layout.compressed ? 'standardized weight, log-like' : 'standardized weight');
  drawLambdaAxis(pen, box, path.lambdas, layout.x);
  if (path.steps.length > 0 && path.order.length === 0) drawEmpty(pen, box, 'Every weight is zero');
  if (folded.count > 0) {
    pen.band(folded.upper, folded.lower, muted, 0.2);
    pen.text(`shaded: ${formatWhole(folded.count)} smaller`, box.left + 6, box.top + 6, { halo: true });
  }
  for (const { points } of others) pen.line(points, { colour: muted, alpha: others.length > 40 ? 0.2 : 0.36 });
  for (const [rank, { feature, points, labelY, positive }] of leaders.entries()) {
    const shades = positive ? warm : cool;
    const colour = path.unsigned?.has(feature) ? pen.theme.accent : shades[rank % shades.length];
    pen.line(points, { colour, width: 1.8 });
    const end = points.at(-1)!;
    pen.line([end, [box.right, end[1]], [box.right + 8, labelY]], { colour, alpha: 0.8, dash: [1, 2] });
    pen.dot([box.right + 9, labelY], 2.5, colour);
    pen.text(path.names[feature], box.right + 15, labelY, { colour: text, maxWidth: width - box.right - 15 });
  }
}

function drawLit(pen: Pen, { box, x, y }: PathsLayout, path: WeightPath, feature: number, cursor: number): void {
  const { text, background } = pen.theme;
  const values = path.steps.map((step) => weightOf(step, feature));
  const points = values.map((value, step): Point => [x(step), y(value)]);
  const at = Math.min(cursor, points.length - 1);
  pen.rect(box.left, box.top - 2, box.right - box.left, box.bottom - box.top + 2, background, 0.55);
  pen.line(points, { colour: text, width: 2.4 });
  pen.dot(points[at], 4, text);
  const label = `${path.names[feature]}  ${formatWeight(values[at], path.unsigned?.has(feature))}`;
  pen.text(label, box.left + 6, box.top + 6, { colour: text, bold: true, halo: true, maxWidth: box.right - box.left });
}
