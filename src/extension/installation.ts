// The files that ship with the extension. This module is bundled into dist.
import { join } from 'node:path';
import * as vscode from 'vscode';
import { Trainer } from '../runner/trainer.js';

export function resource(path: string): vscode.Uri {
  return vscode.Uri.file(join(__dirname, '..', path));
}

/** The caller disposes of it. */
export function newTrainer(): Trainer {
  return new Trainer(resource('dist/worker.js').fsPath);
}
