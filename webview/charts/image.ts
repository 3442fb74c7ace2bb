import { createContext } from 'preact';
import { Pen } from './pen.js';
import { currentTheme } from './theme.js';

/** A page that provides this gives each of its charts a button that saves it. */
export const SaveImage = createContext<((title: string, png: Uint8Array) => void) | null>(null);

const SCALE = 3;
const MARGIN = 14;
const TITLE_HEIGHT = 24;

/** Draws a chart afresh as a PNG, under its title and sharp enough for a slide. */
export async function chartImage(
  title: string,
  { width, height }: { width: number; height: number },
  layers: readonly ((pen: Pen) => void)[],
): Promise<Uint8Array> {
  const canvas = document.createElement('canvas');
  canvas.width = (width + 2 * MARGIN) * SCALE;
  canvas.height = (height + TITLE_HEIGHT + 2 * MARGIN) * SCALE;
  const pen = new Pen(canvas.getContext('2d')!, currentTheme.value);
  pen.rect(0, 0, canvas.width, canvas.height, pen.theme.background);
  pen.context.scale(SCALE, SCALE);
  pen.text(title, MARGIN, MARGIN + 7, { colour: pen.theme.text, bold: true, size: 13, maxWidth: width });
  pen.context.translate(MARGIN, MARGIN + TITLE_HEIGHT);
  for (const draw of layers) draw(pen);
  const blob = await new Promise<Blob | null>((resolve) => canvas.toBlob(resolve));
  return new Uint8Array(await blob!.arrayBuffer());
}
