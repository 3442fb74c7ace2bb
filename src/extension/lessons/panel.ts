import * as vscode from 'vscode';
import { toFailure } from '../../engine/errors.js';
import type { LessonJob, LessonName, LessonResult } from '../../engine/lessons/lessons.js';
import { demoCsv } from '../../engine/lessons/mccaffrey-data.js';
import type { DemoSettings } from '../../engine/lessons/settings.js';
import { QUICK_LESSONS } from '../../engine/lessons/titles.js';
import { readOptionsSchema } from '../../engine/options.js';
import type { LessonHostMessage, LessonViewMessage } from '../../shared/protocol.js';
import { writeAtomically } from '../../runner/files.js';
import type { Trainer } from '../../runner/trainer.js';
import type { App } from '../app.js';
import { chooseTable } from '../files/choose.js';
import { chooseOutput, writeOutput } from '../files/output.js';
import { encodingOf, nameOf } from '../files/source.js';
import { saveImage } from '../models/save.js';
import { loadView } from '../panel/html.js';
import { packArrays } from '../panel/pack-arrays.js';
import { TableFile } from '../training/table-file.js';
import { trainCommand } from '../training/train.js';
import { showError, showInfo } from '../ui/messages.js';

/** Where the workspace remembers the user's copy of ad.data. */
const TABLE_KEY = 'lessons.table';

/** Joins a lesson's page to a trainer. Each request replaces the one before it. */
export class LessonPanel {
  private readonly trainer: Trainer;
  private running: AbortController | undefined;
  private disposed: boolean = false;
  private file: TableFile | undefined;

  constructor(
    private readonly app: App,
    private readonly lesson: LessonName,
    private readonly view: vscode.WebviewPanel,
  ) {
    this.trainer = app.newTrainer();
    view.iconPath = app.resource('media/icon.svg');
    view.webview.onDidReceiveMessage((message: LessonViewMessage) => this.receive(message).catch(showError));
    loadView(view.webview, app.context.extensionUri, lesson, 'lessons');
  }

  dispose(): void {
    this.disposed = true;
    this.running?.abort();
    this.trainer.dispose();
  }

  private async receive(message: LessonViewMessage): Promise<unknown> {
    switch (message.type) {
      case 'ready':
        return this.announceTable();
      case 'compute':
        return this.compute(message.id, message.job);
      case 'stop':
        return this.running?.abort();
      case 'choose-table': {
        const uri = await chooseTable('Internet Advertisements', 'Choose your copy of ad.data');
        return uri && this.useTable(uri);
      }
      case 'forget-table':
        return this.useTable(undefined);
      case 'save-data':
        return this.saveData(message.settings);
      case 'save-image':
        return saveImage(this.app, this.namesake, message.name, message.png);
      case 'open-lesson':
        return this.app.lessons.show(message.lesson);
    }
  }

  /** Saved files are named after this, and proposed in the workspace as those of a sample are. */
  private get namesake(): vscode.Uri {
    return this.app.resource(`media/${this.lesson}`);
  }

  private get table(): vscode.Uri | undefined {
    const kept = this.lesson === 'knime' ? this.app.context.workspaceState.get<string>(TABLE_KEY) : undefined;
    return kept === undefined ? undefined : vscode.Uri.parse(kept);
  }

  private async useTable(uri: vscode.Uri | undefined): Promise<void> {
    this.running?.abort();
    this.file = undefined;
    await this.app.context.workspaceState.update(TABLE_KEY, uri?.toString());
    this.announceTable();
  }

  private announceTable(): void {
    this.post({ type: 'table', name: this.table ? nameOf(this.table) : null });
  }

  private async compute(id: number, job: LessonJob): Promise<void> {
    this.running?.abort();
    const controller = (this.running = new AbortController());
    const { signal } = controller;
    const work = (): Promise<LessonResult> => this.request(id, job, signal);
    try {
      const result = await (QUICK_LESSONS.includes(this.lesson)
        ? work()
        : this.app.activities.track(this.view.title, work, controller));
      this.post({ type: 'result', id, result });
    } catch (error) {
      this.post(signal.aborted ? { type: 'stopped', id } : { type: 'failure', id, failure: toFailure(error) });
    }
  }

  private async request(id: number, job: LessonJob, signal: AbortSignal): Promise<LessonResult> {
    const { table, trainer } = this;
    if (table) {
      this.file ??= new TableFile(table, trainer);
      await this.file.read(readOptionsSchema.parse({ encoding: encodingOf(table) }), { signal, onEvent: () => {} });
    }
    return trainer.request(
      'lesson',
      { job, ownTable: table !== undefined },
      { signal, onEvent: (event) => this.post({ type: 'event', id, event }) },
    );
  }

  private async saveData(settings: DemoSettings): Promise<void> {
    const uri = await chooseOutput(this.app, 'Save the Generated Data', this.namesake, '.csv');
    if (!uri) return;
    await writeOutput(uri, [], (path) => writeAtomically(path, demoCsv(settings)));
    void showInfo(`Saved ${nameOf(uri)}.`, {
      'Train on It': () => trainCommand(this.app, { uri, options: { target: 'label' } }),
    });
  }

  private post(message: LessonHostMessage): void {
    if (!this.disposed) void this.view.webview.postMessage(packArrays(message));
  }
}
