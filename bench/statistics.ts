// The statistician's features beside logistf, sandwich and glmnet, from a table in memory to the model.
import { readTable, train, type TrainInput } from '../src/index.js';
import { writeOnce } from './csv-files.js';
import { runPeer } from './peers.js';
import { columnNames, generateRows } from './tables.js';
import { figure, medianSeconds, printHeading, printRow } from './timing.js';

const SHAPES = [
  { rows: 400, features: 10, correlation: 0.3 },
  { rows: 10_000, features: 30, correlation: 0.3 },
];

export async function raceStatistics(seed: number): Promise<void> {
  printHeading('Statistics', 'Feature', 'Table', 'R (s)', 'Logit Lab (s)', 'Ratio');
  for (const shape of SHAPES) {
    const names = columnNames(shape);
    const file = await writeOnce(`visits-${shape.rows}x${shape.features}-${seed}.csv`, function* () {
      yield `patient,${names.join(',')}\n`;
      let visit = 0;
      for (const row of generateRows(shape, seed)) yield `${visit++ >> 2},${row.join(',')}\n`;
    });
    const cases: Record<string, [string, TrainInput]> = {
      firth: ['Firth, with profile intervals', { penalty: 'firth' }],
      robust: ['Cluster-robust errors', { penalty: 'none', groupBy: 'patient', independentRows: false, exclude: [] }],
      relax: ['Relaxed, gamma cross-validated', { relax: 'auto' }],
      bound: ['Bounds, cross-validated', { bound: [{ name: names[0], low: -0.1, high: 0.1 }] }],
      offset: ['Offset, cross-validated', { offset: names[0] }],
      unscaled: ['Unscaled, cross-validated', { standardize: false }],
      stable: ['Stable set, 50 halves', { stableSet: true, penalty: 'none' }],
    };
    const [theirs, table] = [runPeer<Record<string, number>>('statistics.R', file), await readTable(file)];
    const common = { testFraction: 0, nested: false, independentRows: true, exclude: ['patient'], threads: 1 };
    for (const [key, [label, options]] of Object.entries(cases)) {
      const ours = await medianSeconds(() => train(table, { ...common, ...options }));
      printRow(
        label,
        `${shape.rows.toLocaleString('en')} x ${shape.features}`,
        figure(theirs[key]),
        figure(ours),
        `${figure(theirs[key] / ours)}x`,
      );
    }
  }
}
