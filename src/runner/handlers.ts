import { parseTrainOptions } from '../engine/options.js';
import { describeTable } from '../engine/table/overview.js';
import type { Executor } from '../engine/training/executor.js';
import { serveLesson } from './lesson-task.js';
import type { Requests } from './requests.js';
import { predictToFile } from './predict.js';
import { prepareRun } from './runs.js';
import { checkThreads } from './sizing.js';
import type { Workbench } from './workbench.js';

/** What a request is served with. */
export interface Context<Event> {
  bench: Workbench;
  signal: AbortSignal;
  onEvent: (event: Event) => void;
  /** Runs tasks on the pool, for as long as the request lasts. */
  job: () => { executor: Executor; onEvent: (event: Event) => void };
}

type Handlers = {
  [Name in keyof Requests]: (
    input: Requests[Name]['input'],
    context: Context<Requests[Name]['event']>,
  ) => Promise<Requests[Name]['result']>;
};

/** One handler for each kind of request. They run on the coordinator, and leave long computing to the pool. */
export const handlers: Handlers = {
  async load({ source, options }, context) {
    context.bench.open(source);
    return describeTable((await context.bench.dataset(options, context)).table);
  },

  async train({ options: input, testSource, threads }, context) {
    const { bench, signal, job } = context;
    const options = parseTrainOptions(input);
    checkThreads(threads);
    bench.threads = threads;
    bench.run = undefined;
    const dataset = await bench.dataset(options, context);
    signal.throwIfAborted();
    bench.run = prepareRun(dataset, options, testSource);
    return bench.run.train(job());
  },

  fitAt: ({ index }, { bench, job }) => bench.lastRun().fitAt(index, { ...job(), onEvent: () => {} }),

  compare: (_input, { bench, job, onEvent }) =>
    bench.lastRun().compare(job(), (comparison) => onEvent({ type: 'comparison', comparison })),

  async stability({ subsamples }, { bench, job }) {
    await bench.lastRun().stability(subsamples, job());
    return null;
  },

  lesson: serveLesson,

  predict: ({ json, source, options, outPath }, context) =>
    predictToFile(JSON.parse(new TextDecoder().decode(json)), source, options, outPath, context),
};
