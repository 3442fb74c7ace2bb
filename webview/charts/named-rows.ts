import type { Box, Pen } from './pen.js';

/** Rows with a name on the left, as in the bar chart, the maps and the forest plot. */
export function drawRowName(pen: Pen, box: Box, name: string, y: number, lit: boolean = false): void {
  pen.text(name, box.left - 7, y, { colour: pen.theme.text, align: 'right', maxWidth: box.left - 8, bold: lit });
}

export function drawRowLight(pen: Pen, box: Box, top: number, height: number): void {
  pen.rect(0, top, box.right, height, pen.theme.text, 0.13);
}

export function rowAt(box: Box, rowHeight: number, y: number): number {
  return Math.floor((y - box.top) / rowHeight);
}
