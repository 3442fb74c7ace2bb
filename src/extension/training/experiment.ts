import * as vscode from 'vscode';
import { toFailure, UsageError } from '../../engine/errors.js';
import type { TrainOptions } from '../../engine/options.js';
import type { Fit } from '../../engine/training/events.js';
import type { RunStatus } from '../../shared/protocol.js';
import type { App } from '../app.js';
import { nameOf, sourceOf, stampOf } from '../files/source.js';
import type { Watch } from '../ui/activities.js';
import { Journal, type Entry } from './journal.js';
import type { Reading, TableFile } from './table-file.js';

export interface FinishedRun {
  uri: vscode.Uri;
  fit: Fit;
}

type Job = Extract<RunStatus, { state: 'running' }>['job'];

/** The training of one file: its options, its results so far, and the work under way. The newest request wins. */
export class Experiment {
  readonly journal: Journal = new Journal();
  readonly recorded: vscode.EventEmitter<Entry> = new vscode.EventEmitter();
  testUri: vscode.Uri | undefined;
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
    private readonly app: App,
    readonly file: TableFile,
    public options: TrainOptions,
  ) {
    this.readingUri = file.uri;
  }

  get status(): RunStatus | undefined {
    return this.journal.last('status')?.status;
  }

  /** The fit under the lambda cursor, once it is ready. */
  async currentFit(): Promise<Fit> {
    let selection: Promise<boolean>;
    let selected: boolean;
    do selected = await (selection = this.selection);
    while (selection !== this.selection);
    const fit = selected ? this.journal.last('fit', 'selected')?.fit : undefined;
    if (!fit) throw new UsageError(`There is no model of ${nameOf(this.file.uri)} yet. Let a run finish first.`);
    return fit;
  }

  async run(options: TrainOptions = this.options): Promise<void> {
    const { file, testUri } = this;
    this.options = options;
    this.live = this.cursorMayResume = false;
    this.selecting?.abort();
    this.selection = Promise.resolve(true);
    this.record({ type: 'reset', fileName: nameOf(file.uri), testFileName: testUri ? nameOf(testUri) : null, options });
    await (this.training = this.work('read', async (watch) => {
      const { stamp, overview } = await this.read(watch);
      this.stamp = stamp;
      this.record({ type: 'table', overview });
      this.record({ type: 'status', status: { state: 'running', job: 'train' } });
      const fit = await this.train(watch);
      this.app.runFinished.fire({ uri: file.uri, fit });
    }));
  }

  select(index: number): Promise<boolean> {
    this.selecting?.abort();
    const { signal } = (this.selecting = new AbortController());
    const fitAt = async (): Promise<boolean> => {
      if (!(await (this.cursorMayResume ? this.resume() : (this.resuming ?? this.live)))) return false;
      this.record({ type: 'selected', fit: await this.file.trainer.request('fitAt', { index }, { signal }) });
      return true;
    };
    return (this.selection = fitAt().catch((error: unknown) => {
      if (!signal.aborted && !this.working && this.status?.state !== 'failed') this.fail(error);
      return false;
    }));
  }

  compare(): Promise<void> {
    return this.continueRun('compare', (watch) => this.file.trainer.request('compare', {}, watch));
  }

  stability(subsamples: number): Promise<void> {
    return this.continueRun('stability', (watch) => this.file.trainer.request('stability', { subsamples }, watch));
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

  private record(entry: Entry): void {
    this.journal.add(entry);
    this.recorded.fire(entry);
  }

  /** Replaces the work under way with this work, and tells whether it reached its end. */
  private async work(job: Job, task: (watch: Watch) => Promise<unknown>): Promise<boolean> {
    this.stop();
    const controller = (this.working = new AbortController());
    const started = performance.now();
    this.record({ type: 'status', status: { state: 'running', job } });
    const watched = ({ signal, onEvent }: Watch): Promise<unknown> =>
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
      await this.app.activities.track(nameOf(this.file.uri), watched, controller);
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

  private async read(watch: Watch): Promise<Omit<Reading, 'options'>> {
    this.readingUri = this.file.uri;
    const { stamp, overview } = await this.file.read(this.options, watch);
    const testStamp = this.testUri && (await stampOf(this.testUri));
    watch.signal.throwIfAborted();
    return { stamp: JSON.stringify([stamp, testStamp]), overview };
  }

  private async train(watch: Watch): Promise<Fit> {
    const { options, testUri } = this;
    this.readingUri = testUri ?? this.file.uri;
    const testSource = testUri && (await sourceOf(testUri, options.encoding));
    const threads = vscode.workspace.getConfiguration('logitlab').get<number>('threads') || undefined;
    return this.file.trainer.request('train', { options, testSource, threads }, watch);
  }

  private async continueRun(job: Job, task: (watch: Watch) => Promise<unknown>): Promise<void> {
    const { training } = this;
    await training;
    if (training === this.training && (await this.resume())) await this.work(job, task);
  }

  /** Gives the trainer the run on screen again. The seed makes it the same run, so the view is left as it is. */
  private async resume(): Promise<boolean> {
    if (this.live) return true;
    if (this.resuming) return this.resuming;
    if (this.working) return false;
    this.cursorMayResume = false;
    this.resuming = this.work('train', async (watch) => {
      if ((await this.read(watch)).stamp !== this.stamp) {
        throw new UsageError('The data has changed since these results were computed. Run again to update them.');
      }
      await this.train({ ...watch, onEvent: (event) => event.type === 'progress' && watch.onEvent(event) });
      this.live = true;
    });
    return this.resuming.finally(() => (this.resuming = undefined));
  }
}
