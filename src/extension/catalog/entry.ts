import type * as vscode from 'vscode';
import type { ModelSummary } from '../../shared/encoded.js';
import { formatNumber, formatScore, formatWhole, PENALTY_NAMES } from '../../shared/format.js';
import { count } from '../../engine/notes.js';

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
  summary?: ModelSummary;
  problem?: string;
}

/** The facts that tell models apart, most telling first. */
export function factsOf({ penalty, lambda, used, features, auc, target }: ModelSummary): string[] {
  return [
    PENALTY_NAMES[penalty],
    auc === null ? '' : `AUC ${formatScore(auc)}`,
    `${formatWhole(used)} of ${count(features, 'feature')}`,
    lambda === 0 ? '' : `lambda ${formatNumber(lambda)}`,
    `predicts ${target}`,
  ].filter(Boolean);
}
