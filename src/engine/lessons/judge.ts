import { evaluate, type Predictions } from '../evaluation/evaluate.js';
import type { Evaluation } from '../evaluation/scores.js';
import { marginsOf } from '../solvers/objective.js';
import type { Coefficients, Problem } from '../solvers/problem.js';

export function sigmoid(margin: number): number {
  return 1 / (1 + Math.exp(-margin));
}

export function predictionsOf({ design, labels }: Problem, coefficients: Coefficients): Predictions {
  const probabilities = new Float64Array(2 * labels.length);
  marginsOf(design, coefficients).forEach((margin, row) => {
    probabilities[2 * row] = sigmoid(-margin);
    probabilities[2 * row + 1] = sigmoid(margin);
  });
  return { probabilities, labels };
}

/** Scores a two-class model on some rows. The baseline always guesses class 0. */
export function judge(problem: Problem, coefficients: Coefficients): Evaluation {
  return evaluate({ ...predictionsOf(problem, coefficients), classes: ['0', '1'], majority: 0 });
}

/** One training of an article's experiment. */
export interface LessonRun<Name extends string> {
  name: Name;
  strength: number;
  trainAccuracy: number;
  testAccuracy: number;
  /** The intercept comes first. */
  weights: number[];
  converged: boolean;
}
