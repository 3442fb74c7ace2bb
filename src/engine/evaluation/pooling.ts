// Out-of-fold predictions, taken together.
import { proportionError } from './confidence.js';
import { evaluate, type Judged } from './evaluate.js';
import { Influence } from './influence.js';
import { judgedClasses, logOddsOf, type Outcomes, type Predictions } from './predictions.js';
import { aucOf } from './rank-scores.js';
import { rankingOf } from './ranking.js';
import { Sample } from './sample.js';
import type { Evaluation } from './scores.js';

/** What a fit says of the rows that it did not see. */
export interface FoldPredictions {
  /** Row after row, one for each class. */
  probabilities: Float64Array;
  /** Each class's share of the weight that the fit learned from. */
  trainShares: ArrayLike<number>;
}

/** The outcomes are those of the folds' rows, fold after fold. */
export interface Pool {
  outcomes: Outcomes;
  folds: FoldPredictions[];
}

/** Log-odds this near to the base rate's are a model without features, to the precision of a path. */
const BASE_RATE_TOLERANCE = 1e-4;

export function joined<Values extends Int32Array | Float64Array>(
  type: new (length: number) => Values,
  parts: Values[],
): Values {
  const whole = new type(parts.reduce((length, part) => length + part.length, 0));
  parts.reduce((start, part) => (whole.set(part, start), start + part.length), 0);
  return whole;
}

export function pooled({ outcomes, folds }: Pool): Predictions {
  return {
    ...outcomes,
    probabilities: joined(
      Float64Array,
      folds.map(({ probabilities }) => probabilities),
    ),
  };
}

/**
 * A fold with more than its share of a class was predicted by a model that saw less of it, so plain pooling scores a
 * model without features below 0.5. Rows are therefore ranked by their log-odds less those of their fold's base rate,
 * which keeps the order within a fold and scores that model 0.5.
 */
function forRanking({ outcomes, folds }: Pool): Predictions {
  const centred = folds.map(({ probabilities, trainShares }) => ({
    trainShares,
    probabilities: probabilities.map((probability, at) => {
      const evidence = logOddsOf(probability) - logOddsOf(trainShares[at % trainShares.length]);
      return Math.abs(evidence) < BASE_RATE_TOLERANCE ? 0.5 : 1 / (1 + Math.exp(-evidence));
    }),
  }));
  return pooled({ outcomes, folds: centred });
}

/** Null where the rows hold one class only. */
export function pooledAuc(pool: Pool): { auc: number; standardError: number } | null {
  const predictions = forRanking(pool);
  const sample = new Sample(predictions);
  const influence = new Influence(sample);
  for (const label of judgedClasses(pool.folds[0].trainShares.length)) {
    const ranking = rankingOf(predictions, label);
    const auc = aucOf(ranking);
    if (auc) influence.add(auc.value, sample.partition(ranking.sides, 2), auc.residuals);
  }
  const estimate = influence.estimate();
  return estimate && { auc: estimate.value, standardError: proportionError(estimate) };
}

export function evaluatePool(pool: Pool, context: Omit<Judged, keyof Predictions>): Evaluation {
  const evaluation = evaluate({ ...pooled(pool), ...context });
  if (pool.folds.length === 1) return evaluation;
  const { scores, curves } = evaluate({ ...forRanking(pool), ...context });
  evaluation.scores.auc = scores.auc;
  evaluation.scores.intervals.auc = scores.intervals.auc;
  curves.forEach(({ auc, roc }, at) => Object.assign(evaluation.curves[at], { auc, roc }));
  return evaluation;
}
