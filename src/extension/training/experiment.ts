import * as vscode from 'vscode';
import { toFailure, UsageError } from '../../engine/errors.js';
import { thresholdChoiceOf } from '../../engine/evaluation/thresholds.js';
import { parseTrainOptions, type TrainOptions } from '../../engine/options.js';
import type { Compared } from '../../engine/training/events.js';
import type { EncodedFit } from '../../shared/encoded.js';
import type { Adjustment, Phase, RunEvent, RunStatus, Update } from '../../shared/protocol.js';
import type { Call } from '../../shared/rpc.js';
import type { Catalog } from '../catalog/catalog.js';
import { nameOf, sourceOf, stampOf } from '../files/source.js';
import type { ChosenModel } from '../models/chosen.js';
import type { Activities } from '../ui/activities.js';
import { Journal } from './journal.js';
import type { LoadedTable, TableFile } from './table-file.js';

/** Where an experiment shows its progress, and leaves its finished runs. */
export interface Lab {
  activities: Activities;
  catalog: Catalog;
}

type Work = (call: Call<RunEvent>) => Promise<unknown>;

/** The training of one file: its options, its results so far, and the work under way. The newest request wins. */
export class Experiment {
  readonly journal: Journal = new Journal();
  readonly recorded: vscode.EventEmitter<Update> = new vscode.EventEmitter();
  /** Tells the files that the results came from apart from later versions of them. */
  stamp: string | undefined;
  /** The file that was being read last, and so the one that a failure's place lies in. */
  readingUri: vscode.Uri;
  /** Whether the trainer holds the run on screen. It does not after a window reload. */
  private live: boolean = false;
  /** The view asks for its cursor's fit whenever work ends, which must not restart work that was stopped or failed. */
  private cursorMayResume: boolean = true;
  private working: AbortController | undefined;
  private training: Promise<unknown> = Promise.resolve();
  private resuming: Promise<boolean> | undefined;
  private selecting: AbortController | undefined;
  private selection: Promise<boolean> = Promise.resolve(true);

  constructor(
    private readonly lab: Lab,
    readonly file: TableFile,
    public options: TrainOptions,
    public testUri: vscode.Uri | undefined,
  ) {
    this.readingUri = file.uri;
  }

  get status(): RunStatus | undefined {
    return this.journal.last('status')?.status;
  }

  /** The fit under the lambda cursor, once it is ready. */
  async currentFit(): Promise<EncodedFit> {
    let selection: Promise<boolean>;
    let selected: boolean;
    do selected = await (selection = this.selection);
    while (selection !== this.selection);
    const fit = selected ? this.journal.last('fit', 'selected')?.fit : undefined;
    if (!fit) throw new UsageError(`There is no model of ${nameOf(this.file.uri)} yet. Let a run finish first.`);
    return fit;
  }

  async chosenModel(): Promise<ChosenModel> {
    const fit = await this.currentFit();
    const { model } = this.options.refitAll ? await this.refitAll(fit.index) : fit;
    const { file, testUri } = this;
    return { model, origin: file.uri, inputs: testUri ? [file.uri, testUri] : [file.uri] };
  }

  async run(options: TrainOptions = this.options): Promise<void> {
    const { file, testUri } = this;
    this.options = options;
    this.live = this.cursorMayResume = false;
    this.selecting?.abort();
    this.selection = Promise.resolve(true);
    this.record({ type: 'reset', fileName: nameOf(file.uri), testFileName: testUri ? nameOf(testUri) : null, options });
    await (this.training = this.work('read', async (call) => {
      const { stamp, overview } = await this.read(call);
      this.stamp = stamp;
      this.record({ type: 'table', overview });
      this.record({ type: 'status', status: { state: 'running', phase: 'train' } });
      await this.train(call);
      void this.lab.catalog.addRun(file.uri, this.journal.last('fit')!.fit.model);
    }));
  }

  select(index: number): Promise<boolean> {
    this.selecting?.abort();
    const { signal } = (this.selecting = new AbortController());
    const fitAt = async (): Promise<boolean> => {
      if (!(await (this.cursorMayResume ? this.resume() : (this.resuming ?? this.live)))) return false;
      const choice = thresholdChoiceOf(this.options);
      this.record({ type: 'selected', fit: await this.file.trainer.request('fitAt', { index, choice }, { signal }) });
      return true;
    };
    return (this.selection = fitAt().catch((error: unknown) => {
      if (!signal.aborted && !this.working && this.status?.state !== 'failed') this.fail(error);
      return false;
    }));
  }

  /** A new threshold makes a new run of the model, so that hovers follow it. */
  async adjust(index: number, changes: Adjustment): Promise<void> {
    this.options = parseTrainOptions({
      ...this.options,
      ...('refitAll' in changes ? changes : thresholdChoiceOf(changes)),
    });
    this.record({ type: 'adjusted', options: this.options });
    if ('refitAll' in changes) return;
    const selection = this.select(index);
    if ((await selection) && selection === this.selection)
      await this.lab.catalog.addRun(this.file.uri, (await this.currentFit()).model);
  }

  compare(by: Compared = 'penalty'): Promise<void> {
    return this.continueRun('compare', (call) => this.file.trainer.request('compare', { by }, call));
  }

  stability(subsamples: number): Promise<void> {
    return this.continueRun('stability', (call) => this.file.trainer.request('stability', { subsamples }, call));
  }

  stop(): void {
    this.working?.abort();
  }

  dispose(): void {
    this.recorded.dispose();
    this.stop();
    this.selecting?.abort();
    this.file.trainer.dispose();
  }

  private async refitAll(index: number): Promise<EncodedFit> {
    if (!(await this.resume()))
      throw new UsageError('The model cannot be refitted on all rows until the run has been repeated.');
    const request = { index, choice: thresholdChoiceOf(this.options), refitAll: true };
    return this.lab.activities.track('Refitting on all rows', (call) =>
      this.file.trainer.request('fitAt', request, call),
    );
  }

  private record(update: Update): void {
    this.journal.add(update);
    this.recorded.fire(update);
  }

  /** Replaces the work under way with this work, and tells whether it reached its end. */
  private async work(phase: Phase, task: Work): Promise<boolean> {
    this.stop();
    const controller = (this.working = new AbortController());
    const started = performance.now();
    this.record({ type: 'status', status: { state: 'running', phase } });
    const watched: Work = ({ signal, onEvent }) =>
      task({
        signal,
        onEvent: (event) => {
          onEvent(event);
          // From here on, even a stopped run can be continued.
          if (event.type === 'prepared') this.live = true;
          this.record(event);
        },
      });
    try {
      await this.lab.activities.track(nameOf(this.file.uri), watched, controller);
      if (this.working !== controller) return false;
      this.record({ type: 'status', status: { state: 'done', seconds: (performance.now() - started) / 1000 } });
      return true;
    } catch (error) {
      if (this.working !== controller) return false;
      if (controller.signal.aborted) this.record({ type: 'status', status: { state: 'stopped' } });
      else this.fail(error);
      return false;
    } finally {
      if (this.working === controller) this.working = undefined;
    }
  }

  private fail(error: unknown): void {
    this.record({ type: 'status', status: { state: 'failed', failure: toFailure(error) } });
  }

  private async read(call: Call<RunEvent>): Promise<Omit<LoadedTable, 'options'>> {
    this.readingUri = this.file.uri;
    const { stamp, overview } = await this.file.read(this.options, call);
    const testStamp = this.testUri && (await stampOf(this.testUri));
    call.signal.throwIfAborted();
    return { stamp: JSON.stringify([stamp, testStamp]), overview };
  }

  private async train(call: Call<RunEvent>): Promise<void> {
    const { options, testUri } = this;
    this.readingUri = testUri ?? this.file.uri;
    const testSource = testUri && (await sourceOf(testUri, options.encoding));
    const threads = vscode.workspace.getConfiguration('logitlab').get<number>('threads') || undefined;
    return this.file.trainer.request('train', { options, testSource, threads }, call);
  }

  private async continueRun(phase: Phase, task: Work): Promise<void> {
    const { training } = this;
    await training;
    if (training === this.training && (await this.resume())) await this.work(phase, task);
  }

  /** Gives the trainer the run on screen again. The seed makes it the same run, so the view is left as it is. */
  private async resume(): Promise<boolean> {
    if (this.live) return true;
    if (this.resuming) return this.resuming;
    if (this.working) return false;
    this.cursorMayResume = false;
    this.resuming = this.work('train', async (call) => {
      if ((await this.read(call)).stamp !== this.stamp) {
        throw new UsageError('The data has changed since these results were computed. Run again to update them.');
      }
      await this.train({ ...call, onEvent: (event) => event.type === 'progress' && call.onEvent(event) });
      this.live = true;
    });
    return this.resuming.finally(() => (this.resuming = undefined));
  }
}
