import * as vscode from 'vscode';
import { resource } from '../installation.js';
import type { Train } from './train.js';

const SAMPLES = [
  {
    label: 'Breast cancer',
    description: 'two classes, 569 rows, 30 measurements',
    detail: 'Is a tumour malignant? L1 keeps a few of many correlated columns. Data: Wolberg, Street and Mangasarian.',
    file: 'breast-cancer.csv',
    target: 'diagnosis',
  },
  {
    label: 'Penguins',
    description: 'three classes, 344 rows, text columns and missing values',
    detail: 'Which species is it? Data: Kristen Gorman and Palmer Station LTER.',
    file: 'penguins.csv',
    target: 'species',
  },
  {
    label: 'Frost',
    description: 'two classes, 2,922 days in two cities',
    detail: 'Does it freeze? The season needs a curve, which one click adds. Data: NOAA.',
    file: 'frost.csv',
    target: 'frost',
  },
];

/** `file` names a sample, such as "penguins.csv". Without it the user is asked. */
export async function sampleCommand(train: Train, file?: string): Promise<void> {
  const sample =
    SAMPLES.find((candidate) => candidate.file === file) ??
    (await vscode.window.showQuickPick(SAMPLES, { title: 'Try a Sample', ignoreFocusOut: true }));
  if (!sample) return;
  const options = { target: sample.target, encoding: undefined };
  await train({ uri: resource(`media/samples/${sample.file}`), options });
}
