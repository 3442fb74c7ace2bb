import { once } from 'node:events';
import { visible } from '../engine/export/literals.js';
import type { Grid } from '../engine/export/report.js';
import type { TrainEvent } from '../engine/training/events.js';

const BAR_WIDTH = 24;
const REDRAW_MS = 80;
const CLEAR_LINE = '\r\x1b[K';

export function print(lines: string[], stream: NodeJS.WriteStream = process.stdout): void {
  stream.write(lines.map((line) => `${visible(line)}\n`).join(''));
}

/** A pipe or a file gets the text exactly. A terminal gets its tabs and line ends, but no other control. */
export async function printData(text: string): Promise<void> {
  const { stdout } = process;
  if (!stdout.write(stdout.isTTY ? text.replace(/^\ufeff/, '').replace(/[^\t\n]+/g, visible) : text))
    await once(stdout, 'drain');
}

export function printJson(value: unknown): void {
  print(JSON.stringify(value, null, 2).split('\n'));
}

export function gridLines({ rows, textColumns }: Grid): string[] {
  const cells = rows.map((row) => row.map(visible));
  const widths = cells[0].map((_, column) => cells.reduce((width, row) => Math.max(width, row[column].length), 0));
  const pad = (cell: string, column: number): string =>
    column < textColumns ? cell.padEnd(widths[column]) : cell.padStart(widths[column]);
  return cells.map((row) => row.map(pad).join('  ').trimEnd());
}

/** Shows the progress of `work` on standard error, where that is a terminal, and wipes it afterwards. */
export async function withProgress<Result>(
  work: (onEvent: (event: TrainEvent) => void) => Promise<Result>,
  stream: NodeJS.WriteStream = process.stderr,
): Promise<Result> {
  if (!stream.isTTY || process.env.TERM === 'dumb') return work(() => {});
  let drawnAt = -Infinity;
  try {
    return await work((event) => {
      if (event.type !== 'progress' || performance.now() - drawnAt < REDRAW_MS) return;
      drawnAt = performance.now();
      const bar = '='.repeat(Math.round(event.fraction * BAR_WIDTH)).padEnd(BAR_WIDTH);
      const line = `[${bar}] ${String(Math.round(event.fraction * 100)).padStart(3)}% ${visible(event.label)}`;
      stream.write(CLEAR_LINE + line.slice(0, (stream.columns || 80) - 1));
    });
  } finally {
    stream.write(CLEAR_LINE);
  }
}

/** Lets `work` discard an unfinished file when the process is interrupted, and then ends the process as usual. */
export async function interruptible<Result>(work: (signal: AbortSignal) => Promise<Result>): Promise<Result> {
  const controller = new AbortController();
  const interrupts = ['SIGINT', 'SIGTERM', 'SIGHUP'] as const;
  const interrupt = (name: NodeJS.Signals): void => {
    controller.abort();
    process.kill(process.pid, name);
  };
  for (const name of interrupts) process.once(name, interrupt);
  try {
    return await work(controller.signal);
  } finally {
    for (const name of interrupts) process.off(name, interrupt);
  }
}
