// The commands that act on a model. The user is asked for whatever their arguments leave out.
import * as vscode from 'vscode';
import { UsageError } from '../../engine/errors.js';
import type { ExportFormat } from '../../engine/export/index.js';
import type { Catalog } from '../catalog/catalog.js';
import { activeFile, browse, workspaceItems, type FileItem } from '../files/choose.js';
import { isKind, MODELS } from '../files/kinds.js';
import { nameOf } from '../files/source.js';
import type { Experiment } from '../training/experiment.js';
import type { TrainingPanels } from '../training/panels.js';
import type { Activities } from '../ui/activities.js';
import { pick, separator } from '../ui/pick.js';
import { withoutIcons } from '../ui/plain-text.js';
import { openModel, type ChosenModel } from './chosen.js';
import { exportModelAs } from './export.js';
import { predictWith, type PredictRequest } from './predict.js';
import { saveModelAs } from './save.js';

interface Parts {
  panels: TrainingPanels;
  catalog: Catalog;
  activities: Activities;
}

/** Saves the run that is being viewed, or else the model of the panel that was used last. */
export async function saveModelCommand({ panels, catalog }: Parts, request?: { output?: vscode.Uri }): Promise<void> {
  const viewed = activeFile();
  const chosen = await (viewed && catalog.runAt(viewed)
    ? openModel(catalog, viewed)
    : panels.all.at(0)?.experiment.chosenModel());
  if (!chosen) throw new UsageError('There is no model to save. Run "Logit Lab: Train on CSV…" first.');
  await saveModelAs(catalog, chosen, request?.output);
}

export async function exportCommand(
  parts: Parts,
  argument: vscode.Uri | { model?: vscode.Uri; format?: ExportFormat } = {},
): Promise<void> {
  const request = argument instanceof vscode.Uri ? { model: argument } : argument;
  const chosen = await (request.model ? openModel(parts.catalog, request.model) : chooseModel(parts, 'Export'));
  if (chosen) await exportModelAs(chosen, request.format);
}

/** A menu gives one file: a model or a table. */
export async function predictCommand(parts: Parts, argument: vscode.Uri | PredictRequest = {}): Promise<void> {
  const request: PredictRequest =
    argument instanceof vscode.Uri ? { [isKind(argument, MODELS) ? 'model' : 'input']: argument } : argument;
  const chosen = await (request.model ? openModel(parts.catalog, request.model) : chooseModel(parts, 'Predict'));
  if (chosen) await predictWith(parts.activities, chosen, request);
}

/** The model of the focused panel or model file. Failing that, the user picks among panels and saved models. */
async function chooseModel({ panels, catalog }: Parts, title: string): Promise<ChosenModel | undefined> {
  const focused = panels.all.find(({ view }) => view.active);
  if (focused) return focused.experiment.chosenModel();
  const active = activeFile();
  if (active && isKind(active, MODELS)) return openModel(catalog, active);

  const trained = panels.all
    .filter(({ experiment }) => experiment.journal.last('fit', 'selected'))
    .map(({ experiment }) => ({
      label: `$(graph-line) ${withoutIcons(nameOf(experiment.file.uri))}`,
      description: withoutIcons(`predicts ${experiment.options.target}`),
      experiment,
    }));
  const chosen = await pick<FileItem & { experiment?: Experiment }>({
    title,
    placeholder: 'Choose a model',
    items: trained.length > 0 ? [separator('open panels'), ...trained] : [],
    later: () => workspaceItems(MODELS),
  });
  if (chosen?.experiment) return chosen.experiment.chosenModel();
  const uri = chosen && (chosen.uri ?? (await browse(title, MODELS)));
  return uri && openModel(catalog, uri);
}
