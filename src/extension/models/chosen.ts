import type * as vscode from 'vscode';
import type { EncodedModel } from '../../shared/encoded.js';
import type { Catalog } from '../catalog/catalog.js';
import { resolveData } from '../catalog/data-files.js';
import { readModel } from '../catalog/model-files.js';

/** A model from a panel or a file. */
export interface ChosenModel {
  model: EncodedModel;
  /** The table that it was trained on, or the file that it was opened from. */
  origin: vscode.Uri;
  /** The files behind it, which no output may replace. */
  inputs: vscode.Uri[];
}

export async function openModel(catalog: Catalog, uri: vscode.Uri): Promise<ChosenModel> {
  return modelInFile(catalog, uri, await readModel(uri));
}

/** The paths of its data become absolute, as saving it elsewhere needs them. */
export function modelInFile(
  catalog: Catalog,
  uri: vscode.Uri,
  model: EncodedModel,
  table: vscode.Uri | undefined = catalog.runAt(uri)?.data ?? resolveData(uri, model.data.file),
): ChosenModel {
  const test = resolveData(uri, model.data.testFile);
  return {
    model: { ...model, data: { ...model.data, file: table?.fsPath, testFile: test?.fsPath } },
    origin: catalog.homeOf(uri),
    inputs: [uri, table, test].filter((input) => input !== undefined),
  };
}
