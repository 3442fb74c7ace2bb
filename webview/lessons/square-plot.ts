import { contours } from 'd3-contour';
import { scaleLinear } from 'd3-scale';
import { useMemo } from 'preact/hooks';
import { drawXAxis, drawYAxis, ticksOf, type Scale } from '../charts/axes.js';
import { useFrame, type Frame } from '../charts/chart.js';
import type { Box, Pen, Point, Stroke } from '../charts/pen.js';

const MARGIN = { left: 46, top: 4, right: 12, bottom: 36 };

/** A plane with one scale for both axes, so that a circle looks like one. */
class SquarePlot {
  readonly box: Box;
  readonly x: Scale;
  readonly y: Scale;
  readonly frame: Frame;

  constructor(frame: Frame, reach: number, longestSide: number) {
    const side = Math.min(longestSide, Math.max(100, frame.width - MARGIN.left - MARGIN.right));
    this.frame = { ...frame, height: MARGIN.top + side + MARGIN.bottom };
    this.box = { left: MARGIN.left, top: MARGIN.top, right: MARGIN.left + side, bottom: MARGIN.top + side };
    this.x = scaleLinear([-reach, reach], [this.box.left, this.box.right]);
    this.y = scaleLinear([-reach, reach], [this.box.bottom, this.box.top]);
  }

  place([x, y]: Point): Point {
    return [this.x(x), this.y(y)];
  }

  /** The spot under a pixel, no further out than `limit`. */
  spotAt([left, top]: Point, limit: number): Point {
    return within([this.x.invert(left), this.y.invert(top)], limit);
  }

  drawAxes(pen: Pen, xName: string, yName: string): void {
    drawYAxis(pen, this.box, ticksOf(this.y, 70), yName);
    drawXAxis(pen, this.box, ticksOf(this.x, 70), xName);
  }

  /** Where a square grid of values, row by row from the top left, reaches `level`. */
  region(values: number[], level: number): Path2D {
    const size = Math.sqrt(values.length);
    const cell = (this.box.right - this.box.left) / (size - 1);
    // Outlines close half a cell outside the grid, and so out of sight.
    const offset = (at: number): number => cell * (at - 0.5);
    const path = new Path2D();
    for (const ring of contours().size([size, size]).contour(values, level).coordinates.flat()) {
      ring.forEach(([across, down], index) => {
        path[index === 0 ? 'moveTo' : 'lineTo'](this.box.left + offset(across), this.box.top + offset(down));
      });
    }
    return path;
  }

  fill(pen: Pen, path: Path2D, colour: string, alpha: number): void {
    this.inside(pen, (context) => Object.assign(context, { fillStyle: colour, globalAlpha: alpha }).fill(path));
  }

  outline(pen: Pen, path: Path2D, { colour, width = 1, dash = [], alpha = 1 }: Stroke): void {
    this.inside(pen, (context) => {
      context.setLineDash(dash);
      Object.assign(context, { strokeStyle: colour, lineWidth: width, globalAlpha: alpha }).stroke(path);
    });
  }

  private inside({ context }: Pen, draw: (context: CanvasRenderingContext2D) => void): void {
    const { left, top, right, bottom } = this.box;
    context.save();
    context.beginPath();
    context.rect(left, top, right - left, bottom - top);
    context.clip();
    draw(context);
    context.restore();
  }
}

export function useSquarePlot(reach: number, longestSide: number): SquarePlot {
  const frame = useFrame();
  return useMemo(() => new SquarePlot(frame, reach, longestSide), [frame, reach]);
}

function within([x, y]: Point, limit: number): Point {
  return [Math.max(-limit, Math.min(limit, x)), Math.max(-limit, Math.min(limit, y))];
}

/** The arrow keys move a spot. */
export function arrowKeys(
  [x, y]: Point,
  step: number,
  limit: number,
  onMove: (to: Point) => void,
): Record<string, () => void> {
  return {
    ArrowLeft: () => onMove(within([x - step, y], limit)),
    ArrowRight: () => onMove(within([x + step, y], limit)),
    ArrowUp: () => onMove(within([x, y + step], limit)),
    ArrowDown: () => onMove(within([x, y - step], limit)),
  };
}

export function drawCross(pen: Pen, [x, y]: Point, arm: number, stroke: Stroke): void {
  pen.horizontal(y, x - arm, x + arm + 1, stroke);
  pen.vertical(x, y - arm, y + arm + 1, stroke);
}
