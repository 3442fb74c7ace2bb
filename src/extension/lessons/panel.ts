import * as vscode from 'vscode';
import type { LessonEvent, LessonName, LessonRequest, LessonResult } from '../../engine/lessons/lessons.js';
import { demoCsv } from '../../engine/lessons/mccaffrey-data.js';
import type { DemoSettings } from '../../engine/lessons/settings.js';
import { QUICK_LESSONS } from '../../engine/lessons/titles.js';
import { readOptionsSchema } from '../../engine/options.js';
import type { LessonHostMessage, LessonService, LessonViewMessage } from '../../shared/protocol.js';
import { serve, type Call } from '../../shared/rpc.js';
import { writeAtomically } from '../../runner/files.js';
import type { Trainer } from '../../runner/trainer.js';
import { chooseTable } from '../files/choose.js';
import { chooseOutput, writeOutput } from '../files/output.js';
import { encodingOf, nameOf } from '../files/source.js';
import { newTrainer, resource } from '../installation.js';
import { saveImage } from '../models/save.js';
import { loadView } from '../panel/html.js';
import { packArrays } from '../panel/pack-arrays.js';
import { TableFile } from '../training/table-file.js';
import type { Train } from '../training/train.js';
import type { Activities } from '../ui/activities.js';
import { showError, showInfo } from '../ui/messages.js';

/** Where the workspace remembers the user's copy of ad.data. */
const TABLE_KEY = 'lessons.table';

export interface LessonParts {
  activities: Activities;
  state: vscode.Memento;
  train: Train;
}

/** Joins a lesson's page to a trainer. Each request replaces the one before it. */
export class LessonPanel {
  private readonly trainer: Trainer = newTrainer();
  private readonly answer: ReturnType<typeof serve> = serve(
    { compute: (request, call) => this.compute(request, call) } satisfies LessonService,
    (reply) => this.post(reply),
  );
  private running: AbortController | undefined;
  private disposed: boolean = false;
  private file: TableFile | undefined;

  constructor(
    private readonly parts: LessonParts,
    private readonly lesson: LessonName,
    private readonly view: vscode.WebviewPanel,
    private readonly openLesson: (lesson: LessonName) => void,
  ) {
    view.webview.onDidReceiveMessage((message: LessonViewMessage) => this.receive(message).catch(showError));
    loadView(view, lesson, 'lessons');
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
      case 'request':
      case 'abort':
        return this.answer(message);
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
        return saveImage(this.namesake, message.name, message.png);
      case 'open-lesson':
        return this.openLesson(message.lesson);
    }
  }

  /** Saved files are named after this, and proposed in the workspace as those of a sample are. */
  private get namesake(): vscode.Uri {
    return resource(`media/${this.lesson}`);
  }

  private get table(): vscode.Uri | undefined {
    const kept = this.lesson === 'knime' ? this.parts.state.get<string>(TABLE_KEY) : undefined;
    return kept === undefined ? undefined : vscode.Uri.parse(kept);
  }

  private async useTable(uri: vscode.Uri | undefined): Promise<void> {
    this.running?.abort();
    this.file = undefined;
    await this.parts.state.update(TABLE_KEY, uri?.toString());
    this.announceTable();
  }

  private announceTable(): void {
    this.post({ type: 'table', name: this.table ? nameOf(this.table) : null });
  }

  private async compute(request: LessonRequest, call: Call<LessonEvent>): Promise<LessonResult | null> {
    this.running?.abort();
    const controller = (this.running = new AbortController());
    const { signal } = controller;
    call.signal.addEventListener('abort', () => controller.abort());
    const work = async (): Promise<LessonResult> => {
      const { table, trainer } = this;
      if (table) {
        this.file ??= new TableFile(table, trainer);
        await this.file.read(readOptionsSchema.parse({ encoding: encodingOf(table) }), { signal, onEvent: () => {} });
      }
      return trainer.request('lesson', { request, ownTable: table !== undefined }, { ...call, signal });
    };
    const done = QUICK_LESSONS.includes(this.lesson)
      ? work()
      : this.parts.activities.track(this.view.title, work, controller);
    return done.catch((error: unknown) => (signal.aborted ? null : Promise.reject(error)));
  }

  private async saveData(settings: DemoSettings): Promise<void> {
    const uri = await chooseOutput('Save the Generated Data', this.namesake, '.csv');
    if (!uri) return;
    await writeOutput(uri, [], (path) => writeAtomically(path, demoCsv(settings)));
    void showInfo(`Saved ${nameOf(uri)}.`, {
      'Train on It': () => this.parts.train({ uri, options: { target: 'label' } }),
    });
  }

  private post(message: LessonHostMessage): void {
    if (!this.disposed) void this.view.webview.postMessage(packArrays(message));
  }
}
