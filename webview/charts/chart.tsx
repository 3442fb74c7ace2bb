import type { JSX, RefObject } from 'preact';
import { useContext, useId, useLayoutEffect, useMemo, useRef } from 'preact/hooks';
import { IconButton } from '../controls/icon-button.js';
import { useWidth } from '../controls/width.js';
import { chartImage, SaveImage } from './image.js';
import { Pen, type Point } from './pen.js';
import { currentTheme } from './theme.js';

type Draw = (pen: Pen) => void;

/** The size of a chart's drawing, in CSS pixels. Its width follows the page. */
export interface Frame {
  ref: RefObject<HTMLDivElement>;
  width: number;
  height: number;
}

/** Every chart has a title and a one-line explanation of its own, which a page may replace. */
export interface Captions {
  title?: string;
  explanation?: string;
}

const LEAST_HEIGHT = 236;
const GREATEST_HEIGHT = 310;

/** Without a height, a wider chart is also somewhat taller. */
export function useFrame(fixedHeight?: number): Frame {
  const ref = useRef<HTMLDivElement>(null);
  const width = useWidth(ref);
  const height = fixedHeight ?? Math.max(LEAST_HEIGHT, Math.min(GREATEST_HEIGHT, Math.round(width * 0.6)));
  return useMemo(() => ({ ref, width, height }), [width, height]);
}

interface ChartProps extends Required<Captions> {
  frame: Frame;
  /** The text alternative: what the chart shows now. */
  description: string;
  /** Bottom first. A layer is drawn again only when its function changes, so memoize the heavy ones. */
  layers: readonly Draw[];
  /** Null when the pointer or the focus leaves. */
  onHover?: (point: Point | null) => void;
  /** On a press, and while dragging. */
  onDrag?: (point: Point) => void;
  /** Actions by `KeyboardEvent.key`. With any, the chart takes the focus. */
  keys?: Record<string, () => void>;
}

export function Chart(props: ChartProps): JSX.Element {
  const { frame, title, explanation, description, layers, onHover, onDrag, keys = {} } = props;
  const id = useId();
  const saveImage = useContext(SaveImage);
  const save = async (): Promise<void> => saveImage?.(title, await chartImage(title, frame, layers));

  const onPointer = (event: JSX.TargetedPointerEvent<HTMLElement>): void => {
    const { left, top } = event.currentTarget.getBoundingClientRect();
    const point = [event.clientX - left, event.clientY - top] as const;
    if (onDrag && event.type === 'pointerdown' && event.button === 0)
      event.currentTarget.setPointerCapture(event.pointerId);
    if (event.currentTarget.hasPointerCapture(event.pointerId)) onDrag?.(point);
    else onHover?.(point);
  };
  const onKeyDown = (event: KeyboardEvent): void => {
    if (!Object.hasOwn(keys, event.key)) return;
    event.preventDefault();
    keys[event.key]();
  };
  return (
    <figure class="chart" aria-labelledby={id}>
      <figcaption>
        <h2 id={id}>{title}</h2>
        {saveImage && <IconButton icon="save" label={`Save ${title} as an image`} onClick={() => void save()} />}
        <p class="hint">{explanation}</p>
      </figcaption>
      <div
        ref={frame.ref}
        class={onDrag ? 'drawing draggable' : 'drawing'}
        style={{ height: frame.height }}
        role="img"
        aria-label={`${title}: ${description}`}
        tabIndex={Object.keys(keys).length > 0 ? 0 : undefined}
        onPointerDown={onPointer}
        onPointerMove={onPointer}
        onPointerLeave={() => onHover?.(null)}
        onBlur={() => onHover?.(null)}
        onKeyDown={onKeyDown}
      >
        {frame.width > 0 && layers.map((draw, index) => <Layer key={index} frame={frame} draw={draw} />)}
      </div>
    </figure>
  );
}

function Layer({ frame: { width, height }, draw }: { frame: Frame; draw: Draw }): JSX.Element {
  const canvas = useRef<HTMLCanvasElement>(null);
  const theme = currentTheme.value;
  const ratio = devicePixelRatio;
  useLayoutEffect(() => {
    const context = canvas.current!.getContext('2d')!;
    context.reset();
    context.scale(ratio, ratio);
    draw(new Pen(context, theme));
  }, [draw, theme, width, height, ratio]);
  return (
    <canvas
      ref={canvas}
      width={Math.round(width * ratio)}
      height={Math.round(height * ratio)}
      style={{ width, height }}
    />
  );
}
