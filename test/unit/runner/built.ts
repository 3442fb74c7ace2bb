import { existsSync } from 'node:fs';
import { fileURLToPath } from 'node:url';
import { seededRandom } from '../../../src/engine/random.js';

/** A file that the build wrote. Threads and processes cannot run the TypeScript sources. */
export function builtPath(name) {
  const path = fileURLToPath(new URL(`../../../dist/${name}`, import.meta.url));
  if (!existsSync(path)) throw new Error(`dist/${name} is missing. Run "npm run build" first.`);
  return path;
}

/** A CSV of random numbers, whose first two columns predict the last, y. */
export function numbersCsv(rows, columns) {
  const random = seededRandom(7);
  const lines = [[...Array.from({ length: columns }, (_, j) => `x${j}`), 'y']];
  for (let i = 0; i < rows; i++) {
    const cells = Array.from({ length: columns }, () => Math.round(random() * 1000) / 100);
    lines.push([...cells, Number(random() < 1 / (1 + Math.exp(cells[0] - cells[1])))]);
  }
  return `${lines.join('\n')}\n`;
}
