import type { Theme } from './theme.js';

export type Point = readonly [x: number, y: number];

export interface Box {
  left: number;
  top: number;
  right: number;
  bottom: number;
}

export interface Stroke {
  colour: string;
  width?: number;
  dash?: number[];
  alpha?: number;
}

interface TextStyle {
  colour?: string;
  align?: CanvasTextAlign;
  bold?: boolean;
  size?: number;
  /** Longer text loses its middle, since names often differ only at one end. */
  maxWidth?: number;
  /** Clears the background behind the text. */
  halo?: boolean;
}

const FONT_SIZE = 11;
const LONGEST_TEXT = 200;

/** Draws in CSS pixels and the theme's colours. */
export class Pen {
  constructor(
    readonly context: CanvasRenderingContext2D,
    readonly theme: Theme,
  ) {}

  signColour(value: number): string {
    return value < 0 ? this.theme.negative : this.theme.positive;
  }

  line(points: readonly Point[], { colour, width = 1, dash = [], alpha = 1 }: Stroke): void {
    const { context } = this;
    this.trace(points);
    context.strokeStyle = colour;
    context.lineWidth = width;
    context.lineJoin = 'round';
    context.setLineDash(dash);
    context.globalAlpha = alpha;
    context.stroke();
  }

  vertical(x: number, top: number, bottom: number, stroke: Stroke): void {
    const crisp = Math.round(x) + 0.5;
    this.line(
      [
        [crisp, top],
        [crisp, bottom],
      ],
      stroke,
    );
  }

  horizontal(y: number, left: number, right: number, stroke: Stroke): void {
    const crisp = Math.round(y) + 0.5;
    this.line(
      [
        [left, crisp],
        [right, crisp],
      ],
      stroke,
    );
  }

  band(upper: readonly Point[], lower: readonly Point[], colour: string, alpha: number): void {
    this.trace([...upper, ...lower.toReversed()]);
    this.fillWith(colour, alpha).fill();
  }

  rect(x: number, y: number, width: number, height: number, fill: string | CanvasPattern, alpha: number = 1): void {
    this.fillWith(fill, alpha).fillRect(x, y, width, height);
  }

  dot([x, y]: Point, radius: number, colour: string, alpha: number = 1): void {
    this.context.beginPath();
    this.context.arc(x, y, radius, 0, 2 * Math.PI);
    this.fillWith(colour, alpha).fill();
  }

  ring(point: Point, radius: number, colour: string): void {
    this.dot(point, radius, colour);
    this.dot(point, radius - 1.5, this.theme.background);
  }

  /** `y` is the middle of the line of text. Returns the width drawn. */
  text(text: string, x: number, y: number, style: TextStyle = {}): number {
    const { colour = this.theme.muted, align = 'left', maxWidth = Infinity, halo } = style;
    const shown = this.shorten(text, maxWidth, style);
    const width = this.measure(shown, style);
    const left = x - (align === 'right' ? width : align === 'center' ? width / 2 : 0);
    if (halo) this.rect(left - 3, y - 7, width + 6, 14, this.theme.background, 0.9);
    this.context.textBaseline = 'middle';
    this.fillWith(colour, 1).fillText(shown, left, y);
    return width;
  }

  measure(text: string, { bold, size = FONT_SIZE }: TextStyle = {}): number {
    this.context.font = `${bold ? 600 : 400} ${size}px ${this.theme.font}`;
    return this.context.measureText(text).width;
  }

  /** Stripes in the background's colour: a cue for sign that needs no colour vision. */
  stripes(): CanvasPattern {
    const tile = new OffscreenCanvas(5, 5).getContext('2d')!;
    tile.fillStyle = this.theme.background;
    tile.globalAlpha = 0.7;
    for (let step = 0; step < 5; step++) tile.fillRect(step, 4 - step, 1, 1);
    return this.context.createPattern(tile.canvas, 'repeat')!;
  }

  private shorten(text: string, maxWidth: number, style: TextStyle): string {
    const whole = text.length > LONGEST_TEXT ? keepEnds(text, LONGEST_TEXT) : text;
    const width = this.measure(whole, style);
    if (width <= maxWidth) return whole;
    let kept = Math.floor((whole.length * maxWidth) / width);
    while (kept > 2 && this.measure(keepEnds(whole, kept), style) > maxWidth) kept--;
    return keepEnds(whole, kept);
  }

  private trace(points: readonly Point[]): void {
    this.context.beginPath();
    for (const [x, y] of points) this.context.lineTo(x, y);
  }

  private fillWith(fill: string | CanvasPattern, alpha: number): CanvasRenderingContext2D {
    this.context.fillStyle = fill;
    this.context.globalAlpha = alpha;
    return this.context;
  }
}

function keepEnds(text: string, kept: number): string {
  return `${text.slice(0, Math.ceil(kept / 2))}…${text.slice(text.length - Math.floor(kept / 2))}`;
}
