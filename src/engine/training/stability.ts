import type { Design } from '../features/design.js';
import { ColumnBuffer } from '../table/column-buffer.js';
import { expand } from '../table/sparsity.js';
import { subsample } from '../evaluation/split.js';
import type { TrainingSet } from '../preparation/training-set.js';
import type { Stability } from './events.js';
import { type Job, submit } from './executor.js';
import type { Search } from './search.js';

/** Stand-ins are sought among this many of the most chosen features. */
const CANDIDATES = 60;
const LEAST_SHARE = 0.1;
const LEAST_CORRELATION = 0.7;
const MOST_PAIRS = 20;
const CORRELATION_ROWS = 5000;
const UPDATES = 20;
/** Subsamples are drawn only this far ahead of the workers, since each holds a list of rows. */
const IN_FLIGHT = 32;

/** Refits the search's path on halves of its rows, and streams how often each feature is chosen. */
export async function countSelections(
  job: Job,
  search: Search,
  { problem, encoding, lineage }: TrainingSet,
  subsamples: number,
  chosenIndex: number,
): Promise<SelectionCounts> {
  const { table, recipe, lambdas, rows: termRows } = search;
  const counts = new SelectionCounts(problem.design, lambdas, subsamples, chosenIndex, (feature) =>
    encoding.features.leader(feature),
  );
  let drawn = 0;
  const refitUntilDone = async (): Promise<void> => {
    while (drawn < subsamples) {
      const rows = subsample(recipe, termRows, drawn++);
      counts.add(await submit(job, table, { kind: 'subsample', recipe, rows, lambdas, termRows, ...lineage }));
      const { done } = counts;
      job.onEvent({ type: 'progress', label: `subsample ${done} of ${subsamples}`, fraction: done / subsamples });
      if (done === subsamples || done % Math.ceil(subsamples / UPDATES) === 0) {
        job.onEvent({ type: 'stability', stability: counts.snapshot() });
      }
    }
  };
  await Promise.all(Array.from({ length: IN_FLIGHT }, refitUntilDone));
  return counts;
}

/** Counts which features the fits of subsamples chose. The order in which they arrive does not matter. */
export class SelectionCounts {
  private readonly counts = new Map<number, Uint16Array>();
  /** For each subsample, the features chosen at the lambda of interest. */
  private readonly selections: Set<number>[] = [];

  constructor(
    private readonly design: Design,
    private readonly lambdas: number[],
    private readonly subsamples: number,
    private readonly chosenIndex: number,
    /** A curve or a pair is counted under its first feature. */
    private readonly leaderOf: (feature: number) => number = (feature) => feature,
  ) {}

  get done(): number {
    return this.selections.length;
  }

  /** At the lambda of interest. */
  get averagePicks(): number {
    return this.selections.reduce((sum, { size }) => sum + size, 0) / this.done;
  }

  add(path: Int32Array[]): void {
    const featureCount = this.design.scales.length;
    path.forEach((indices, at) => {
      const features = new Set(indices.map((index) => this.leaderOf(index % featureCount)));
      if (at === this.chosenIndex) this.selections.push(features);
      for (const feature of features) {
        if (!this.counts.has(feature)) this.counts.set(feature, new Uint16Array(this.lambdas.length));
        this.counts.get(feature)![at]++;
      }
    });
  }

  shareOf(feature: number, index: number): number {
    return (this.counts.get(this.leaderOf(feature))?.[index] ?? 0) / this.done;
  }

  snapshot(): Stability {
    const { lambdas, subsamples, done } = this;
    const features = Int32Array.from(this.counts.keys()).sort();
    const shares = new Float32Array(features.length * lambdas.length);
    features.forEach((feature, at) => shares.set(this.counts.get(feature)!, at * lambdas.length));
    for (let at = 0; at < shares.length; at++) shares[at] /= done;
    const standIns = done === subsamples ? this.standIns([...features]) : [];
    return { subsamples, subsamplesDone: done, features, shares, lambdas, standIns };
  }

  /** Correlated pairs that are chosen together no more often than chance would have it, and mostly apart. */
  private standIns(features: number[]): Stability['standIns'] {
    const share = (feature: number): number => this.shareOf(feature, this.chosenIndex);
    const candidates = features
      .filter((feature) => share(feature) >= LEAST_SHARE)
      .sort((a, b) => share(b) - share(a))
      .slice(0, CANDIDATES);
    const directions = candidates.map((feature) => this.direction(feature));
    const pairs: Stability['standIns'] = [];
    candidates.forEach((first, i) =>
      candidates.slice(0, i).forEach((second, j) => {
        const both = this.selections.filter((chosen) => chosen.has(first) && chosen.has(second)).length / this.done;
        const either = share(first) + share(second) - both;
        if (both >= share(first) * share(second) || both > 0.6 * either) return;
        const correlation = directions[i].reduce((sum, value, row) => sum + value * directions[j][row], 0);
        if (Math.abs(correlation) >= LEAST_CORRELATION) pairs.push({ features: [second, first], correlation, either });
      }),
    );
    return pairs.sort((a, b) => b.either - a.either).slice(0, MOST_PAIRS);
  }

  /** A feature at evenly spaced rows, centred and of length 1. */
  private direction(feature: number): Float64Array {
    const { rowCount } = this.design;
    const step = Math.ceil(rowCount / CORRELATION_ROWS);
    const values = expand(this.design.read(feature, new ColumnBuffer(rowCount)), new Float64Array(rowCount)).filter(
      (_, row) => row % step === 0,
    );
    const mean = values.reduce((sum, value) => sum + value, 0) / values.length;
    const length = Math.sqrt(values.reduce((sum, value) => sum + (value - mean) ** 2, 0));
    return values.map((value) => (value - mean) / length);
  }
}
