import { parentPort } from 'node:worker_threads';
import type { LessonEvent, LessonRequest, LessonResult } from '../engine/lessons/lessons.js';
import type { PredictOptions } from '../engine/model/predict.js';
import { parseTrainOptions, type ReadInput, type ThresholdChoice, type TrainInput } from '../engine/options.js';
import { tableFromColumns } from '../engine/table/build.js';
import { describeTable, type TableOverview } from '../engine/table/overview.js';
import type { Compared, TrainEvent } from '../engine/training/events.js';
import type { Job } from '../engine/training/executor.js';
import { decodeModel, encodeFit, toJson, type EncodedFit, type EncodedModel, type Json } from '../shared/encoded.js';
import type { RunEvent } from '../shared/protocol.js';
import type { Call } from '../shared/rpc.js';
import { Pool } from './pool.js';
import { predictToFile } from './predict.js';
import { prepareRun } from './runs.js';
import { checkThreads } from './sizing.js';
import type { Source } from './source.js';
import type { PoolTask } from './task-worker.js';
import { Workbench } from './workbench.js';

type Request<Input, Result = void, Event = RunEvent> = (input: Input, call: Call<Event>) => Promise<Result>;

/** What a `Trainer` can be asked. It keeps the last table and the last run, so later requests build on them. */
export type Coordinator = {
  load: Request<{ source: Source; options: ReadInput }, Json<TableOverview>>;
  /** Reads the source again only if the reading options changed. The last `fit` event has the model. */
  train: Request<{ options: TrainInput; testSource?: Source; threads?: number }>;
  /** Also works on the finished points of a stopped run. */
  fitAt: Request<{ index: number; choice?: ThresholdChoice; refitAll?: boolean }, EncodedFit>;
  compare: Request<{ by: Compared }>;
  stability: Request<{ subsamples: number }>;
  /** With `ownTable`, the lesson runs on the table that was loaded. */
  lesson: Request<{ request: LessonRequest; ownTable: boolean }, LessonResult, LessonEvent>;
  /** Writes `outPath` atomically. */
  predict: Request<
    { model: EncodedModel; source: Source; options: PredictOptions; outPath: string },
    Awaited<ReturnType<typeof predictToFile>>
  >;
  /** Follows the abort of every request. The thread ends once they have tidied up. */
  close: Request<null>;
};

const NO_TABLE = tableFromColumns([]);

/** The handlers leave long computing to the pool. */
export function coordinate(script: string, loaded: Source | undefined): Coordinator {
  const pool = new Pool(script);
  const bench = new Workbench(pool, loaded);
  const jobOf = (call: Call<RunEvent>): Job => ({
    executor: pool.executor(call.signal, bench.threads),
    onEvent: encoding(call).onEvent,
  });
  return {
    async load({ source, options }, call) {
      bench.open(source);
      return toJson(describeTable((await bench.dataset(options, encoding(call))).table));
    },

    async train({ options: input, testSource, threads }, call) {
      const options = parseTrainOptions(input);
      checkThreads(threads);
      bench.threads = threads;
      bench.run = undefined;
      const dataset = await bench.dataset(options, encoding(call));
      call.signal.throwIfAborted();
      bench.run = prepareRun(dataset, options, testSource);
      await bench.run.train(jobOf(call));
    },

    async fitAt({ index, choice, refitAll = false }, call) {
      const [run, job] = [bench.lastRun(), jobOf(call)];
      return encodeFit(await run.finish(await run.fitAt(index, job, choice), job, refitAll));
    },

    async compare({ by }, call) {
      await bench
        .lastRun()
        .compare(jobOf(call), (each) => call.onEvent({ type: 'comparison', ...each, fit: encodeFit(each.fit) }), by);
    },

    async stability({ subsamples }, call) {
      await bench.lastRun().stability(subsamples, jobOf(call));
    },

    // One task for the pool, so that it can be stopped like any other.
    async lesson(input, { signal, onEvent }) {
      const table = input.ownTable ? (await bench.dataset({}, { signal })).table : NO_TABLE;
      const executor = pool.executor<PoolTask, LessonEvent, LessonResult>(signal, 1);
      return executor.run(table, { kind: 'lesson', ...input }, onEvent);
    },

    predict: ({ model, source, options, outPath }, call) =>
      predictToFile(decodeModel(model), source, options, outPath, encoding(call)),

    async close() {
      pool.release();
      parentPort!.close();
    },
  };
}

function encoding({ signal, onEvent }: Call<RunEvent>): Call<TrainEvent> {
  return { signal, onEvent: (event) => onEvent(encodeEvent(event)) };
}

function encodeEvent(event: TrainEvent): RunEvent {
  if (event.type === 'fit') return { ...event, fit: encodeFit(event.fit) };
  return event.type === 'prepared' ? { ...event, summary: toJson(event.summary) } : event;
}
