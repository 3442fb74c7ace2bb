import type { JSX } from 'preact';
import { useCallback, useMemo } from 'preact/hooks';
import type { WeightPath } from '../../src/shared/path.js';
import { weightOf } from '../../src/shared/weights.js';
import { formatWhole } from '../../src/shared/format.js';
import { drawEmpty, drawLegend, nameMargin, plotBox, type LegendEntry, type Scale } from './axes.js';
import { Chart, useFrame, type Captions, type Frame } from './chart.js';
import { drawCursor, drawLambdaAxis, indexAt, lambdaScale } from './lambda-axis.js';
import { cursorKeys, featureKeys, type CursorLink, type FeatureLink } from './links.js';
import { drawRowName } from './named-rows.js';
import type { Box, Pen } from './pen.js';

interface FeatureMapProps extends Required<Captions>, CursorLink, FeatureLink {
  /** Rows follow its `order`. */
  path: Omit<WeightPath, 'peaks'>;
  description: string;
  height?: number;
  /** A non-zero cell's colour and opacity. Keep it, and `legend`, the same function from frame to frame. */
  shade: (pen: Pen, value: number, feature: number) => { colour: string; alpha: number };
  legend: (pen: Pen) => LegendEntry[];
  format: (value: number, feature: number) => string;
}

interface MapRow {
  top: number;
  height: number;
  /** The first of the features that share the row. */
  feature: number;
  /** At each step, the largest value among them. */
  cells: Float32Array;
  /** So many share the row that no one sign speaks for it. */
  crowded: boolean;
}

interface MapLayout {
  box: Box;
  x: Scale;
  rows: MapRow[];
  namedCount: number;
  rowOfFeature: Int32Array;
}

const NAMED_HEIGHT = 12;
const TALLEST_ROW = 26;
const THINNEST_ROW = 2;
const CROWD = 4;
const NAMED_SHARE = 0.68;

/** Features by lambda. The first rows are named; the rest get thin rows, which they share when there are many. */
export function FeatureMap(props: FeatureMapProps): JSX.Element {
  const { path, shade, legend, format, cursor, onCursor, lit = null, onLight } = props;
  const frame = useFrame(props.height);
  const layout = useMemo(() => layOutMap(frame, path), [frame, path]);
  const { box, x, rows, namedCount, rowOfFeature } = layout;

  const drawStill = useCallback(
    (pen: Pen) => {
      drawLambdaAxis(pen, box, path.lambdas, x);
      drawLegend(pen, legend(pen), Math.max(0, Math.min(box.left, frame.width - 270)), 7);
      if (path.steps.length > 0 && rows.length === 0) drawEmpty(pen, box, 'Every weight is zero');
      drawCells(pen, layout, shade);
      for (const row of rows.slice(0, namedCount))
        drawRowName(pen, box, path.names[row.feature], row.top + row.height / 2);
      if (rows.length === namedCount) return;
      const more = `${formatWhole(path.order.length - namedCount)} more`;
      pen.text(more, box.left - 7, (rows[namedCount].top + box.bottom) / 2, { align: 'right' });
    },
    [layout, shade, legend],
  );
  const drawMoving = (pen: Pen): void => {
    const step = path.steps[cursor ?? -1];
    if (step) drawCursor(pen, box, x(cursor!));
    const row = lit === null ? undefined : rows[rowOfFeature[lit]];
    if (lit === null || !row) return;
    for (const y of [row.top - 1, row.top + row.height - 1])
      pen.horizontal(y, box.left, box.right, { colour: pen.theme.text });
    const label = `${path.names[lit]}  ${step ? format(weightOf(step, lit), lit) : ''}`;
    pen.rect(0, 0, frame.width, 15, pen.theme.background);
    pen.text(label, box.right, 7, { colour: pen.theme.text, bold: true, align: 'right', maxWidth: box.right });
  };
  const featureAt = (y: number): number | null =>
    rows.find(({ top, height }) => y >= top && y < top + height)?.feature ?? null;
  return (
    <Chart
      {...props}
      frame={frame}
      layers={[drawStill, drawMoving]}
      onHover={(point) => onLight?.(point && featureAt(point[1]))}
      onDrag={onCursor && (([left]) => onCursor(indexAt(x, left, path.steps.length)))}
      keys={{ ...cursorKeys(props, path.steps.length), ...featureKeys(props, path.order) }}
    />
  );
}

function layOutMap(frame: Frame, { names, lambdas, steps, order }: FeatureMapProps['path']): MapLayout {
  const box = plotBox(frame, {
    top: 19,
    left: nameMargin(
      frame,
      order.slice(0, 30).map((feature) => names[feature]),
    ),
  });
  const room = box.bottom - box.top - 1;
  const allNamed = order.length * NAMED_HEIGHT <= room;
  const namedCount = allNamed ? order.length : Math.floor((room * NAMED_SHARE) / NAMED_HEIGHT);
  const namedHeight = allNamed ? Math.min(TALLEST_ROW, Math.floor(room / order.length)) : NAMED_HEIGHT;
  const rest = order.length - namedCount;
  const restRoom = room - namedCount * namedHeight;
  const bins = Math.min(rest, Math.floor(restRoom / THINNEST_ROW));
  const topOf = (row: number): number =>
    box.top +
    (row <= namedCount ? row * namedHeight : room - restRoom + Math.round(((row - namedCount) * restRoom) / bins));

  const rows: MapRow[] = [];
  const rowOfFeature = new Int32Array(names.length).fill(-1);
  for (const [rank, feature] of order.entries()) {
    const row = rank < namedCount ? rank : namedCount + Math.floor(((rank - namedCount) * bins) / rest);
    rowOfFeature[feature] = row;
    rows[row] ??= {
      top: topOf(row),
      height: topOf(row + 1) - topOf(row),
      feature,
      cells: new Float32Array(steps.length),
      crowded: row >= namedCount && rest > CROWD * bins,
    };
  }
  for (const [step, { features, values }] of steps.entries()) {
    for (let at = 0; at < features.length; at++) {
      const { cells } = rows[rowOfFeature[features[at]]];
      if (Math.abs(values[at]) > Math.abs(cells[step])) cells[step] = values[at];
    }
  }
  return { box, x: lambdaScale(lambdas, box), rows, namedCount, rowOfFeature };
}

function drawCells(pen: Pen, { x, rows }: MapLayout, shade: FeatureMapProps['shade']): void {
  const negatives = new Path2D();
  for (const { top, height, feature, cells, crowded } of rows) {
    const filled = height > 5 ? height - 1 : height;
    for (const [step, value] of cells.entries()) {
      if (value === 0) continue;
      const left = Math.round(x(step - 0.5));
      const width = Math.round(x(step + 0.5)) - left;
      const { colour, alpha } = shade(pen, value, feature);
      pen.rect(left, top, width, filled, crowded ? pen.theme.muted : colour, crowded ? alpha * 0.6 : alpha);
      if (value < 0 && !crowded) negatives.rect(left, top, width, filled);
    }
  }
  pen.context.globalAlpha = 1;
  pen.context.fillStyle = pen.stripes();
  pen.context.fill(negatives);
}
