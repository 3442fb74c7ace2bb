// Runs the programs that we compare with, on one thread each.
import { execFileSync } from 'node:child_process';
import { appendFileSync, mkdirSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { peer } from '../scripts/peers.js';
import { ColumnBuffer } from '../src/engine/table/column-buffer.js';
import { expand } from '../src/engine/table/sparsity.js';
import type { Split } from '../src/engine/evaluation/split.js';
import type { Problem } from '../src/engine/solvers/problem.js';

export const SCRATCH = join(import.meta.dirname, '..', '.cache', 'bench');

/** Runs a script of this folder, and returns the JSON that it prints. */
export function runPeer<Result>(script: string, ...args: (string | number)[]): Result {
  // A pinned OpenBLAS kernel would slow the peers.
  const { OPENBLAS_CORETYPE: _kernel, OPENBLAS_L2_SIZE: _cache, ...inherited } = process.env;
  const env = { ...inherited, OMP_NUM_THREADS: '1', OPENBLAS_NUM_THREADS: '1' };
  const program = peer(script.endsWith('.R') ? 'Rscript' : 'python', script === 'ebm.py' ? 'ebm' : 'peers');
  const output = execFileSync(program, [join(import.meta.dirname, script), ...args.map(String)], {
    env,
    encoding: 'utf8',
    stdio: ['ignore', 'pipe', 'pipe'],
  });
  return JSON.parse(output) as Result;
}

/** Writes the encoded matrix, its labels and its folds as raw arrays, and returns their folder. */
export function writeProblem({ design, labels }: Problem, rows: Int32Array, folds: Split[], sparse: boolean): string {
  const folder = join(SCRATCH, 'matrix');
  rmSync(folder, { recursive: true, force: true });
  mkdirSync(folder, { recursive: true });
  const append = (name: string, { buffer, byteOffset, byteLength }: ArrayBufferView): void =>
    appendFileSync(join(folder, name), new Uint8Array(buffer, byteOffset, byteLength));
  const foldOf = new Map(folds.flatMap(({ test }, fold) => Array.from(test, (row) => [row, fold + 1] as const)));
  append(
    'folds',
    rows.map((row) => foldOf.get(row) ?? 0),
  );
  append('labels', labels);
  append('scales', design.scales);
  const starts = new Int32Array(design.scales.length + 1);
  const places = rows.map((_, place) => place);
  const buffer = new ColumnBuffer(rows.length);
  const dense = new Float64Array(rows.length);
  design.scales.forEach((_, feature) => {
    const { values, rows: stored = places } = sparse
      ? design.read(feature, buffer)
      : { values: expand(design.read(feature, buffer), dense) };
    append('values', sparse ? values.filter((value) => value !== 0) : values);
    if (!sparse) return;
    const nonZero = stored.filter((_row, at) => values[at] !== 0);
    append('rows', nonZero);
    starts[feature + 1] = starts[feature] + nonZero.length;
  });
  if (sparse) append('starts', starts);
  return folder;
}
