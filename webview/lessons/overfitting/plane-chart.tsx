import { minIndex } from 'd3-array';
import type { JSX } from 'preact';
import { useCallback, useRef, useState } from 'preact/hooks';
import { surfaceOf, type Point as Sample, type Polynomial } from '../../../src/engine/lessons/plane.js';
import { Chart } from '../../charts/chart.js';
import type { Pen, Point } from '../../charts/pen.js';
import { arrowKeys, drawCross, useSquarePlot } from '../square-plot.js';

/** What a press does: add a point of that class, unless it grabs one, or remove one. */
export type Tool = 0 | 1 | 'remove';

interface PlaneChartProps {
  points: Sample[];
  /** Drawn small, and not editable. */
  testPoints: Sample[];
  polynomial?: Polynomial;
  tool: Tool;
  description: string;
  onPoints: (points: Sample[]) => void;
}

const MOST_POINTS = 300;
const GRID = 110;
const EDGE = 0.98;
const GRAB_PIXELS = 12;
const KEY_STEP = 0.05;
/** Each log-odds that the model passes adds a coat of colour. */
const COATS = [0, 1, 2.5];

export function PlaneChart({
  points,
  testPoints,
  polynomial,
  tool,
  description,
  onPoints,
}: PlaneChartProps): JSX.Element {
  const plot = useSquarePlot(1, 430);
  /** The index of the point in hand, -1 for a press that holds none, and null between presses. */
  const held = useRef<number | null>(null);
  const [cursor, setCursor] = useState<Point | null>(null);
  const [news, setNews] = useState('');

  const nearest = ([x, y]: Point): number => {
    const distance = (point: Sample): number => Math.hypot(plot.x(point.x) - plot.x(x), plot.y(point.y) - plot.y(y));
    const index = minIndex(points, distance);
    return index >= 0 && distance(points[index]) <= GRAB_PIXELS ? index : -1;
  };
  const remove = (spot: Point): void => {
    const index = nearest(spot);
    held.current = null;
    if (index >= 0) onPoints(points.toSpliced(index, 1));
  };
  const press = (spot: Point): void => {
    if (tool === 'remove') return remove(spot);
    held.current = nearest(spot);
    if (held.current >= 0 || points.length >= MOST_POINTS) return;
    held.current = points.length;
    onPoints([...points, { x: spot[0], y: spot[1], label: tool }]);
  };
  const carry = ([x, y]: Point): void => {
    onPoints(points.map((point, index) => (index === held.current ? { ...point, x, y } : point)));
  };

  const spot = cursor ?? [0, 0];
  const pressKey = (): void => {
    if (held.current === null) press(spot);
    else held.current = null;
    setCursor([...spot]);
    setNews(held.current === null ? 'Nothing in hand.' : 'Holding a point. Arrows move it, and Enter puts it down.');
  };
  const keys = {
    ...arrowKeys(spot, KEY_STEP, EDGE, (to) => {
      setCursor(to);
      setNews(`x ${to[0].toFixed(2)}, y ${to[1].toFixed(2)}${nearest(to) >= 0 ? ', on a point' : ''}`);
      if (held.current !== null) carry(to);
    }),
    Enter: pressKey,
    ' ': pressKey,
    Delete: () => remove(spot),
    Backspace: () => remove(spot),
  };

  const drawModel = useCallback(
    (pen: Pen) => {
      plot.drawAxes(pen, 'x', 'y');
      if (!polynomial) return;
      const surface = surfaceOf(polynomial, GRID);
      for (const sign of [1, -1]) {
        const signed = surface.map((logOdds) => sign * logOdds);
        for (const level of COATS) plot.fill(pen, plot.region(signed, level), pen.signColour(sign), 0.075);
      }
      plot.outline(pen, plot.region(surface, 0), { colour: pen.theme.text, width: 1.8 });
    },
    [plot, polynomial],
  );
  const drawPoints = (pen: Pen): void => {
    const mark = ({ x, y, label }: Sample, radius: number, colour: string = pen.signColour(label - 0.5)): void => {
      const [left, top] = plot.place([x, y]);
      if (label === 1) pen.dot([left, top], radius, colour);
      else pen.rect(left - 0.9 * radius, top - 0.9 * radius, 1.8 * radius, 1.8 * radius, colour);
    };
    for (const point of testPoints) mark(point, 1.8);
    for (const point of points) {
      mark(point, 6, pen.theme.background);
      mark(point, 4.7);
    }
    if (cursor) drawCross(pen, plot.place(cursor), 12, { colour: pen.theme.text, width: 1.5 });
  };

  const letGo = (): void => void (held.current = null);
  return (
    <div
      class="plane"
      onPointerDownCapture={() => {
        letGo();
        setCursor(null);
      }}
      onPointerUp={letGo}
    >
      <Chart
        frame={plot.frame}
        title="The decision boundary"
        explanation="Click to add a point, drag to move one. Or use the arrow keys, Enter and Delete."
        description={description}
        layers={[drawModel, drawPoints]}
        onDrag={(pixel) => (held.current === null ? press : carry)(plot.spotAt(pixel, EDGE))}
        keys={keys}
      />
      <span class="unseen" role="status">
        {news}
      </span>
    </div>
  );
}
