import { shuffle } from '../random.js';
import { csvLine } from '../table/write.js';
import { dotnetRandom } from './dotnet-random.js';
import type { DemoSettings } from './settings.js';

export interface DemoRow {
  values: number[];
  label: number;
}

export interface DemoData {
  /** Intercept first, as drawn. */
  trueWeights: number[];
  train: DemoRow[];
  test: DemoRow[];
}

const TRAINING_SHARE = 0.8;

export function demoData({ rows, features, noise, seed }: DemoSettings): DemoData {
  const random = dotnetRandom(seed);
  const draw = (): number => 20 * random() - 10;
  const trueWeights = Array.from({ length: features + 1 }, draw);
  const all = Array.from({ length: rows }, (): DemoRow => {
    let score = trueWeights[0];
    const values = trueWeights.slice(1).map((weight) => {
      const value = draw();
      score += weight * value;
      score += noise * random();
      return value;
    });
    return { values, label: Number(score > features) };
  });

  const order = all.map((_, row) => row);
  shuffle(order, dotnetRandom(0));
  const shuffled = order.map((row) => all[row]);
  const trainCount = Math.floor(TRAINING_SHARE * rows);
  return {
    trueWeights,
    train: shuffled.slice(0, trainCount),
    test: shuffled.slice(trainCount),
  };
}

export function demoFeatureNames(features: number): string[] {
  return Array.from({ length: features }, (_, j) => `x${j + 1}`);
}

/** The training rows come first. */
export function demoCsv(settings: DemoSettings): string {
  const { train, test } = demoData(settings);
  const rows = [...train, ...test].map(({ values, label }) => [...values, label]);
  return [[...demoFeatureNames(settings.features), 'label'], ...rows].map((cells) => `${csvLine(cells)}\n`).join('');
}
