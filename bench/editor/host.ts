// Runs inside the extension host: activation, pauses of its event loop, and hovers.
import { copyFileSync, writeFileSync } from 'node:fs';
import { monitorEventLoopDelay } from 'node:perf_hooks';
import { setTimeout } from 'node:timers/promises';
import * as vscode from 'vscode';
import { figure, median } from '../timing.js';

interface Setup {
  report: string;
  model: string;
  runs: { name: string; path: string; penalty: string }[];
}

const SOURCE_LINES = 10_000;

async function milliseconds(work: () => PromiseLike<unknown>): Promise<number> {
  const started = performance.now();
  await work();
  return performance.now() - started;
}

async function longestPause(work: () => PromiseLike<unknown>): Promise<number> {
  const delays = monitorEventLoopDelay({ resolution: 1 });
  delays.enable();
  await work();
  // The last batches, and the snapshot on disk, follow the end of the run.
  await setTimeout(2000);
  delays.disable();
  return delays.max / 1e6;
}

/** With our hover, and for the same request with `logitlab.hovers` off: the editor's own share. */
async function hoverMilliseconds(model: string): Promise<[number, number]> {
  const folder = vscode.workspace.workspaceFolders![0].uri;
  const [modelUri, sourceUri] = ['tumours.logit.json', 'score.py'].map((name) => vscode.Uri.joinPath(folder, name));
  copyFileSync(model, modelUri.fsPath);
  writeFileSync(sourceUri.fsPath, 'total += row["worst_radius"] * row["mean_texture"]\n'.repeat(SOURCE_LINES));
  await vscode.window.showTextDocument(sourceUri);
  const hover = (line: number): PromiseLike<unknown[]> =>
    vscode.commands.executeCommand('vscode.executeHoverProvider', sourceUri, new vscode.Position(line, 18));
  for (let tries = 0; (await hover(0)).length === 0; tries++) {
    if (tries === 100) throw new Error('No hover appeared.');
    await setTimeout(100);
  }
  const time = async (): Promise<number> => {
    // The window is busy colouring the file at first.
    await setTimeout(4000);
    const times: number[] = [];
    for (let line = 0; line < SOURCE_LINES; line += 100) times.push(await milliseconds(() => hover(line)));
    return median(times);
  };
  const ours = await time();
  await vscode.workspace.getConfiguration('logitlab').update('hovers', false);
  return [ours, await time()];
}

export async function run(): Promise<void> {
  const { report, model, runs } = JSON.parse(process.env.LOGITLAB_BENCH!) as Setup;
  const extension = vscode.extensions.getExtension('logitlab.logitlab')!;
  if (extension.isActive) throw new Error('The extension was active before it could be timed.');
  // The workbench is still starting when this is called.
  await setTimeout(5000);
  const rows = [['Activation', figure(await milliseconds(() => extension.activate()))]];
  rows.push([
    'Hover in 10,000 lines, and the same round trip with no hover',
    (await hoverMilliseconds(model)).map(figure).join(', '),
  ]);
  for (const { name, path, penalty } of runs) {
    const request = { uri: vscode.Uri.file(path), options: { target: 'y', penalty } };
    const pause = await longestPause(() => vscode.commands.executeCommand('logitlab.train', request));
    rows.push([`Longest pause of the host, ${name}`, figure(pause)]);
    await vscode.commands.executeCommand('workbench.action.closeAllEditors');
  }
  writeFileSync(report, JSON.stringify(rows));
  writeFileSync(process.env.LOGITLAB_MARKER!, '');
}
