import type { Scores } from '../../src/engine/evaluation/scores.js';
import { formatPercent, formatScore } from '../../src/shared/format.js';

interface Metric {
  name: string;
  explanation: string;
  show: (scores: Scores) => string;
}

export const METRICS: readonly Metric[] = [
  { name: 'Accuracy', explanation: 'Rows predicted rightly', show: (scores) => formatPercent(scores.accuracy) },
  { name: 'Baseline', explanation: 'Always guessing the majority', show: (scores) => formatPercent(scores.baseline) },
  { name: 'Kappa', explanation: '0 is chance, 1 is perfect', show: (scores) => formatScore(scores.kappa) },
  { name: 'AUC', explanation: 'Ranking: 0.5 is chance, 1 is perfect', show: (scores) => formatScore(scores.auc) },
  {
    name: 'Log-loss',
    explanation: 'Cost of confident errors; lower is better',
    show: (scores) => formatScore(scores.logLoss),
  },
  {
    name: 'Precision',
    explanation: 'Predicted positives that are right',
    show: (scores) => formatPercent(scores.precision),
  },
  { name: 'Recall', explanation: 'Actual positives that are found', show: (scores) => formatPercent(scores.recall) },
];
