import * as vscode from 'vscode';
import { parseTrainOptions } from '../../engine/options.js';
import { fromJson } from '../../shared/encoded.js';
import type { Update, ViewMessage } from '../../shared/protocol.js';
import { chooseTable } from '../files/choose.js';
import { revealPlace } from '../files/reveal.js';
import { exportModelAs } from '../models/export.js';
import { predictWith } from '../models/predict.js';
import { saveImage, saveModelAs } from '../models/save.js';
import { Channel } from '../panel/channel.js';
import { loadView } from '../panel/html.js';
import { showError } from '../ui/messages.js';
import type { Experiment, Lab } from './experiment.js';
import { Journal } from './journal.js';

/** Joins an experiment to a webview: results go out in batches, and the user's requests come in. */
export class TrainingPanel {
  private readonly outbox: Journal = new Journal();
  private readonly channel: Channel<Update[]>;
  private ready: boolean = false;

  /** `onMilestone` is called whenever the experiment has reached a state worth keeping. */
  constructor(
    private readonly lab: Lab,
    readonly view: vscode.WebviewPanel,
    public experiment: Experiment,
    private readonly onMilestone: () => void,
  ) {
    this.channel = new Channel(this.outbox, (message) => view.webview.postMessage(message));
    view.webview.onDidReceiveMessage((message: ViewMessage) => this.receive(message).catch(showError));
    view.onDidChangeViewState(() => this.channel.setOpen(this.ready && view.visible));
    view.onDidDispose(() => {
      this.channel.setOpen(false);
      this.experiment.dispose();
    });
    experiment.recorded.event(this.send);
    loadView(view, 'training');
  }

  replace(experiment: Experiment): void {
    this.experiment.dispose();
    this.experiment = experiment;
    experiment.recorded.event(this.send);
  }

  async receive(message: ViewMessage): Promise<unknown> {
    const { lab, experiment } = this;
    switch (message.type) {
      case 'ready':
        this.ready = true;
        for (const update of experiment.journal.updates) this.outbox.add(update);
        return this.channel.setOpen(this.view.visible);
      case 'run':
        return experiment.run(parseTrainOptions(message.options));
      case 'stop':
        return experiment.stop();
      case 'select':
        return experiment.select(message.index);
      case 'adjust':
        return experiment.adjust(message.index, message.changes);
      case 'compare':
        return experiment.compare(message.by);
      case 'stability':
        return experiment.stability(message.subsamples);
      case 'choose-test-file': {
        const uri = await chooseTable('Test File', 'Choose the table to test on, in place of held-out rows');
        return uri && this.testOn(uri);
      }
      case 'clear-test-file':
        return this.testOn(undefined);
      case 'save-model':
        return saveModelAs(lab.catalog, await experiment.chosenModel());
      case 'predict':
        return predictWith(lab.activities, await experiment.chosenModel());
      case 'export':
        return exportModelAs(await experiment.chosenModel());
      case 'save-image':
        return saveImage(experiment.file.uri, message.name, message.png);
      case 'copy':
        return vscode.env.clipboard.writeText(message.text);
      case 'reveal-column':
        return this.revealColumn(message.column);
      case 'reveal-failure':
        return this.revealFailure();
    }
  }

  private readonly send = (update: Update): void => {
    this.outbox.add(update);
    this.channel.flush();
    const settled = update.type === 'status' && update.status.state !== 'running';
    if (settled || ['reset', 'selected', 'adjusted'].includes(update.type)) this.onMilestone();
  };

  private testOn(uri: vscode.Uri | undefined): Promise<void> {
    this.experiment.testUri = uri;
    return this.experiment.run();
  }

  private async revealColumn(name: string): Promise<void> {
    const { file, journal } = this.experiment;
    const table = journal.last('table');
    if (!table) return;
    const overview = fromJson(table.overview);
    const column = overview.columns.findIndex((candidate) => candidate.name === name) + 1;
    const { firstLine, delimiter, format } = overview.layout;
    await revealPlace(
      file.uri,
      { line: firstLine, column: column > 0 && format === 'csv' ? column : undefined },
      delimiter,
    );
  }

  private async revealFailure(): Promise<void> {
    const { status, readingUri, options } = this.experiment;
    if (status?.state === 'failed')
      await revealPlace(readingUri, status.failure.place ?? { line: 1 }, options.delimiter);
  }
}
