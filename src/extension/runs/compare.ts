import * as vscode from 'vscode';
import { UsageError } from '../../engine/errors.js';
import type { ComparisonMessage, ViewerRequest } from '../../shared/protocol.js';
import { entryItems } from '../catalog/active-model.js';
import type { Catalog } from '../catalog/catalog.js';
import type { Entry } from '../catalog/entry.js';
import { readModel } from '../catalog/model-files.js';
import { nameOf } from '../files/source.js';
import { saveImage } from '../models/save.js';
import { loadView } from '../panel/html.js';
import { packArrays } from '../panel/pack-arrays.js';
import { showError } from '../ui/messages.js';
import { COMPARISON_VIEW } from '../view-types.js';

/** Shows two models side by side. The user is asked for those that are not given. */
export async function compareModels(catalog: Catalog, given: Entry[]): Promise<void> {
  await catalog.settled();
  if (given.length > 2) throw new UsageError(`Select two models to compare, not ${given.length}.`);
  if (catalog.entries.filter(({ summary }) => summary).length < 2) {
    throw new UsageError('Comparing needs two runs or saved models. Train another first.');
  }
  const pair = [...given];
  while (pair.length < 2) {
    const chosen = await vscode.window.showQuickPick(entryItems(catalog.entries.filter((other) => other !== pair[0])), {
      title: 'Compare Models',
      placeHolder: pair.length === 0 ? 'Choose the first model' : `Choose a model to compare with ${pair[0].label}`,
      matchOnDescription: true,
    });
    if (!chosen?.entry) return;
    pair.push(chosen.entry);
  }
  const title = pair.map(({ label }) => label).join(' ↔ ');
  const panel = vscode.window.createWebviewPanel(COMPARISON_VIEW, title, vscode.ViewColumn.Active);
  const addresses = pair.map(({ uri }) => uri.toString());
  await showComparison(catalog, panel, addresses);
}

/** Fills a new or restored panel, or closes it and rejects if a model cannot be read. */
export async function showComparison(catalog: Catalog, panel: vscode.WebviewPanel, addresses: string[]): Promise<void> {
  await catalog.runsLoaded;
  const pair = addresses.map((address) => vscode.Uri.parse(address));
  const read = async (uri: vscode.Uri): Promise<ComparisonMessage['models'][number]> => ({
    address: uri.toString(),
    label: catalog.find(uri)?.label ?? nameOf(uri),
    json: (await readModel(uri)).json,
  });
  const reading = Promise.all(pair.map(read));
  const receive = async (request: ViewerRequest): Promise<void> => {
    const message: ComparisonMessage = { type: 'models', models: await reading };
    if (request.type === 'ready') await panel.webview.postMessage(packArrays(message));
    if (request.type === 'save-image') await saveImage(catalog.homeOf(pair[0]), request.name, request.png);
  };
  panel.webview.onDidReceiveMessage((request: ViewerRequest) => receive(request).catch(showError));
  loadView(panel, 'comparison');
  await reading.catch((error: unknown) => {
    panel.dispose();
    throw error;
  });
}
