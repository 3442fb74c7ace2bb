import type * as vscode from 'vscode';
import { featuresInModel } from '../../shared/path.js';
import { formatNumber, formatScore, formatWhole, PENALTY_NAMES } from '../../shared/format.js';
import type { Model } from '../../engine/model/model.js';
import { count } from '../../engine/notes.js';

/** What lists show of a model, so that they need not load it. */
export interface Summary {
  target: string;
  penalty: Model['options']['penalty'];
  lambda: number;
  used: number;
  features: number;
  auc: number | null;
}

/** A saved model or a finished run. Either is a model file. */
export interface Entry {
  kind: 'saved' | 'run';
  uri: vscode.Uri;
  /** One line of plain text. */
  label: string;
  time: number;
  /** The table that it was trained on. */
  data?: vscode.Uri;
  /** Missing where the file cannot be read, for the reason in `problem`. */
  summary?: Summary;
  problem?: string;
}

export function summaryOf(model: Model): Summary {
  const { target, options, fit, features, test } = model;
  const used = featuresInModel(model);
  const { penalty } = options;
  return { target, penalty, lambda: fit.lambda, used, features: features.length, auc: test?.auc ?? null };
}

/** The facts that tell models apart, most telling first. */
export function factsOf({ penalty, lambda, used, features, auc, target }: Summary): string[] {
  return [
    PENALTY_NAMES[penalty],
    auc === null ? '' : `AUC ${formatScore(auc)}`,
    `${formatWhole(used)} of ${count(features, 'feature')}`,
    penalty === 'none' ? '' : `lambda ${formatNumber(lambda)}`,
    `predicts ${target}`,
  ].filter(Boolean);
}
