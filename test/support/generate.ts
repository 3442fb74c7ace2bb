import { designFromColumns } from '../../src/engine/features/columns.js';
import { seededRandom } from '../../src/engine/random.js';

export function gaussian(random) {
  return Math.sqrt(-2 * Math.log(1 - random())) * Math.cos(2 * Math.PI * random());
}

/** Correlated columns, some of them sparse, and labels drawn from a softmax of the first `signals`. */
export function generate({ seed, rows, features, classCount = 2, correlation = 0, sparseShare = 0, signals = 3 }) {
  const random = seededRandom(seed);
  const common = Array.from({ length: rows }, () => gaussian(random));
  const columns = Array.from({ length: features }, () => {
    const isSparse = random() < sparseShare;
    return common.map((shared) =>
      isSparse && random() > 0.08 ? 0 : Math.sqrt(correlation) * shared + Math.sqrt(1 - correlation) * gaussian(random),
    );
  });
  const labels = common.map((_, row) => {
    if (row < 2 * classCount) return row % classCount;
    const utilities = Array.from({ length: classCount }, (_, k) =>
      columns
        .slice(0, signals)
        .reduce(
          (sum, column, j) => sum + ((j + k) % classCount === 0 ? 1.2 * column[row] : 0),
          -Math.log(-Math.log(random())),
        ),
    );
    return utilities.indexOf(Math.max(...utilities));
  });
  return { columns, labels, classCount };
}

export function problemOf({ columns, labels, classCount }) {
  const design = designFromColumns(columns.map((column) => Float64Array.from(column)));
  return { design, labels: Int32Array.from(labels), classCount };
}
