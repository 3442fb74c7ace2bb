import { type FoldScores, summarizeFolds } from '../evaluation/cross-validation.js';
import { joined } from '../evaluation/pooling.js';
import type { Split } from '../evaluation/split.js';
import { outcomesOf } from '../preparation/row-weights.js';
import type { Lineage, Recipe } from '../preparation/training-set.js';
import type { Table } from '../table/table.js';
import type { CrossValidation, PathPoint } from './events.js';
import { type Job, submit } from './executor.js';
import { continuation, type Grid } from './grid.js';

/** Rows times classes. Pooling keeps that many probabilities for each lambda. */
const MOST_POOLED = 20_000;

/** One path of strengths, and its cross-validation. What is finished stays here if the job is stopped. */
export class Search {
  lambdas: number[] = [];
  readonly points: PathPoint[] = [];
  curve: CrossValidation | null = null;
  private readonly scores: FoldScores[] = [];
  private readonly foldEnds: PathPoint[] = [];

  constructor(
    readonly table: Table,
    readonly recipe: Recipe,
    readonly rows: Int32Array,
    private readonly lineage?: Lineage,
  ) {}

  /** A grid of our own making goes on while the cross-validated error falls at its end. */
  async run(job: Job, folds: Split[], grid: Grid, score: CrossValidation['score']): Promise<CrossValidation> {
    for (let next = grid; ;) {
      const curve = await this.extend(job, folds, next, score);
      next = Array.isArray(grid) ? [] : continuation(curve, grid.count);
      if (next.length === 0) return curve;
    }
  }

  /** Sends the finished search again. */
  replay(job: Job): void {
    job.onEvent({ type: 'grid', lambdas: this.lambdas, l1Ratio: this.recipe.l1Ratio, gamma: this.recipe.gamma });
    this.points.forEach((point, index) => job.onEvent({ type: 'point', index, point }));
  }

  private async extend(
    job: Job,
    folds: Split[],
    grid: Grid,
    score: CrossValidation['score'],
  ): Promise<CrossValidation> {
    const { table, recipe, rows, lineage, points } = this;
    const finished = new Set<number>();
    const before = points.length;
    // A small fold has too few pairs of rows for an AUC of its own.
    const isPooled = score === 'auc' && rows.length * recipe.classCount <= MOST_POOLED;
    const summarize = (): CrossValidation =>
      summarizeFolds(
        this.scores.filter((_, fold) => finished.has(fold)),
        folds.length,
        this.lambdas,
        score,
        isPooled && finished.size === folds.length
          ? outcomesOf(
              recipe,
              joined(
                Int32Array,
                folds.map(({ test }) => test),
              ),
            )
          : undefined,
      );
    const report = (): void => {
      const pathShare = (points.length - before) / (this.lambdas.length - before);
      const label =
        pathShare < 1
          ? `lambda ${points.length} of ${this.lambdas.length}`
          : `fold ${Math.min(finished.size + 1, folds.length)} of ${folds.length}`;
      job.onEvent({ type: 'progress', label, fraction: (pathShare + finished.size) / (folds.length + 1) });
    };
    const runFold = async (lambdas: number[], fold: number): Promise<void> => {
      const { train, test: heldOut } = folds[fold];
      const task = {
        kind: 'fold',
        recipe,
        rows: train,
        heldOut,
        lambdas,
        score,
        isPooled,
        start: this.foldEnds[fold],
      } as const;
      const { scores, weight, predictions = [], last } = await submit(job, table, task);
      const earlier: FoldScores | undefined = this.scores[fold];
      this.scores[fold] = {
        scores: [...(earlier?.scores ?? []), ...scores],
        weight,
        predictions: [...(earlier?.predictions ?? []), ...predictions],
      };
      this.foldEnds[fold] = last;
      finished.add(fold);
      job.onEvent({ type: 'cross-validation', curve: (this.curve = summarize()) });
      report();
    };

    // The folds start as soon as the path's task has found the grid.
    await new Promise((resolve, reject) => {
      const path = submit(
        job,
        table,
        { kind: 'path', recipe, rows, ...lineage, lambdas: grid, start: points.at(-1) },
        (event) => {
          if (event.type === 'grid') {
            this.lambdas = [...this.lambdas, ...event.lambdas];
            job.onEvent({ type: 'grid', lambdas: this.lambdas, l1Ratio: recipe.l1Ratio, gamma: recipe.gamma });
            Promise.all(folds.map((_, fold) => runFold(event.lambdas, fold))).then(() => resolve(path), reject);
          } else if (event.type === 'point') {
            job.onEvent({ type: 'point', index: points.push(event.point) - 1, point: event.point });
            report();
          }
        },
      );
      path.catch(reject);
    });
    return this.curve ?? summarize();
  }
}
