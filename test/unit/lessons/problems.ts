import { designFromColumns } from '../../../src/engine/features/columns.js';
import { seededRandom } from '../../../src/engine/random.js';

/** Eight columns: dense ones on different scales, sparse ones and a constant. */
export function mixedProblem(seed, classCount, weighted = false, rows = 150) {
  const random = seededRandom(seed);
  const column = (draw) => Float64Array.from({ length: rows }, draw);
  const columns = [
    column(() => random() - 0.5),
    column(() => 1000 + 50 * random()),
    column(() => Number(random() < 0.6)),
    column(() => Number(random() < 0.2)),
    column(() => (random() < 0.1 ? 5 * random() : 0)),
    column(() => Number(random() < 0.05)),
    column(() => 7),
    column(() => random() ** 4),
  ];
  const labels = Int32Array.from({ length: rows }, (_, row) => {
    const score = (columns[0][row] + 0.5 + 0.3 * columns[3][row] + 1.5 * random()) / 2.6;
    return Math.min(classCount - 1, Math.floor(classCount * score));
  });
  const rowWeights = weighted ? column((_, row) => (row % 2 ? 0.4 : 1.6)) : undefined;
  return { design: designFromColumns(columns), labels, classCount, rowWeights };
}

export function separableProblem() {
  return { design: designFromColumns([Float64Array.of(1, 2, 3, 4)]), labels: Int32Array.of(0, 0, 1, 1), classCount: 2 };
}

export function problemOf(columns, labels) {
  return {
    design: designFromColumns(columns.map((values) => Float64Array.from(values))),
    labels: Int32Array.from(labels),
    classCount: 2,
  };
}
