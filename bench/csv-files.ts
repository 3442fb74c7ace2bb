// Generated files, which are kept between runs.
import { createWriteStream, existsSync, mkdirSync, renameSync } from 'node:fs';
import { join } from 'node:path';
import { pipeline } from 'node:stream/promises';
import { SCRATCH } from './peers.js';
import { columnNames, generateRows, type Shape } from './tables.js';

export async function writeOnce(name: string, lines: () => Iterable<string>): Promise<string> {
  const path = join(SCRATCH, name);
  if (existsSync(path)) return path;
  mkdirSync(SCRATCH, { recursive: true });
  await pipeline(lines(), createWriteStream(`${path}.part`));
  renameSync(`${path}.part`, path);
  return path;
}

export function csvFile(shape: Shape, seed: number): Promise<string> {
  return writeOnce(`${shape.rows}x${shape.features}-${seed}.csv`, function* () {
    yield `${columnNames(shape).join(',')}\n`;
    for (const row of generateRows(shape, seed)) yield `${row.join(',')}\n`;
  });
}
