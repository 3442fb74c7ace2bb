// The library. Its manual is docs/command-line-and-library.md.
import { isDeepStrictEqual } from 'node:util';
import { UsageError } from './engine/errors.js';
import { checkIsModel, parseModel as parseStored } from './engine/model/file.js';
import type { Model as StoredModel } from './engine/model/model.js';
import type { PredictOptions } from './engine/model/predict.js';
import { featuresOf, type ModelFeature } from './engine/model/weights.js';
import type { Note } from './engine/notes.js';
import {
  parseTrainOptions,
  readOptionsOf,
  type ReadInput,
  type ThresholdChoice,
  type TrainInput,
} from './engine/options.js';
import type { Compared, Comparison, CrossValidation, Fit, PathPoint, RunSummary } from './engine/training/events.js';
import type { Job } from './engine/training/executor.js';
import { loadModel as loadStored } from './runner/files.js';
import { LocalWorkers } from './runner/local.js';
import { predictToFile } from './runner/predict.js';
import { datasetOfRows, type Row } from './runner/rows.js';
import { checkInputs, prepareRun, readDataset, type Dataset } from './runner/runs.js';
import type { Source, Watch } from './runner/source.js';

export { DataError, UsageError } from './engine/errors.js';
export type { Evaluation, Scores } from './engine/evaluation/scores.js';
export { coefficientsOf, interceptsOf, type Coefficient } from './engine/export/coefficients.js';
export { EXPORT_FORMATS, exportModel, type ExportFormat } from './engine/export/index.js';
export { effectsOf, type Effect } from './engine/model/effects.js';
export { serializeModel } from './engine/model/file.js';
export type { Term } from './engine/features/terms/index.js';
export type { Input } from './engine/table/input.js';
export type { Note } from './engine/notes.js';
export type { ReadInput, TrainInput } from './engine/options.js';
export type { Table } from './engine/table/table.js';
export type * from './engine/training/events.js';
export { saveModel } from './runner/files.js';
export { predict, type Row, type RowPrediction } from './runner/rows.js';
export type { Dataset, ModelFeature, Watch };

/** What a model file holds, and its features one by one, which are listed when first asked for. */
export interface Model extends StoredModel {
  readonly features: ModelFeature[];
}

interface ListedFit extends Fit {
  model: Model;
}

/** The path or the bytes of a CSV, LIBSVM, Excel or Parquet file, which may be gzipped. `-` is standard input. */
export type FileInput = string | Uint8Array;

export interface TrainRequest extends TrainInput, Watch {
  /** Score on this file instead of holding rows out. */
  test?: FileInput;
  /** 1 fits on the calling thread. By default a small table is fitted there, and a larger one on every core. */
  threads?: number;
}

/** The chosen model, its scores on the test rows, and the path that it was chosen from. */
export interface Training extends ListedFit {
  summary: RunSummary;
  path: PathPoint[];
  /** Null where the strength was given. */
  crossValidation: CrossValidation | null;
  /** The model at another point of the path, or with another threshold. */
  fitAt(index: number, request?: Watch & ThresholdChoice): Promise<ListedFit>;
  /** No penalty, L1 and L2 on the same split; or, `by` shape, the three shapes. */
  compare(request?: Watch & { by?: Compared }): Promise<(Comparison & { fit: ListedFit })[]>;
}

/** Reads a file, or objects keyed by column name, into typed columns that can be trained on many times. */
export async function readTable(
  data: FileInput | readonly Row[],
  { signal, onEvent, ...options }: ReadInput & Watch = {},
): Promise<Dataset> {
  if (Array.isArray(data)) return datasetOfRows(data, options);
  const dataset = await readDataset(
    sourceOf(data, 'a path, bytes or a list of rows as the data'),
    readOptionsOf(parseTrainOptions(options)),
    { signal, onEvent },
  );
  return typeof data === 'string' ? dataset : { ...dataset, file: undefined };
}

/** Fits a model. A table from `readTable` keeps the options that it was read with. */
export async function train(
  data: FileInput | readonly Row[] | Dataset,
  { signal, onEvent, test, threads, ...input }: TrainRequest = {},
): Promise<Training> {
  const asked = parseTrainOptions(input);
  checkInputs(data, test);
  const workers = new LocalWorkers(threads);
  const dataset = isDataset(data) ? data : await readTable(data, { ...readOptionsOf(asked), signal, onEvent });
  const options = { ...asked, ...dataset.options };
  const ignored = Object.entries(input).find(
    ([name, value]) =>
      name in dataset.options && value !== undefined && !isDeepStrictEqual(value, options[name as keyof TrainInput]),
  );
  if (ignored) throw new UsageError(`Option ${ignored[0]}: this table has been read already. Give it to readTable.`);
  const run = prepareRun(
    dataset,
    options,
    test === undefined ? undefined : sourceOf(test, 'a path or bytes as the test file'),
  );
  const work = <Result>(watch: Watch, task: (job: Job) => Promise<Result>): Promise<Result> =>
    workers.use(dataset.table, options, watch, task).finally(() => workers.release());
  return {
    ...listed(await work({ signal, onEvent }, async (job) => run.finish(await run.train(job), job))),
    summary: run.summary,
    path: run.points,
    crossValidation: run.crossValidation,
    fitAt: (index, { signal, onEvent, ...choice } = {}) =>
      work({ signal, onEvent }, async (job) =>
        run.finish(await run.fitAt(index, job, Object.keys(choice).length > 0 ? choice : undefined), job),
      ).then(listed),
    compare: async ({ by, ...watch } = {}) =>
      (await work(watch, (job) => run.compare(job, () => {}, by))).map((each) => ({ ...each, fit: listed(each.fit) })),
  };
}

/** Streams a file through a model, and writes its rows to `outPath` with their predictions. */
export async function predictFile(
  model: StoredModel,
  file: FileInput,
  outPath: string,
  { signal, onEvent, reasons, ...options }: PredictOptions & Watch = {},
): Promise<{ rows: number; notes: Note[] }> {
  checkIsModel(model);
  if (typeof outPath !== 'string') throw new UsageError('Expected the path of a file to write the predictions to.');
  const source = sourceOf(file, 'a path or bytes to predict');
  return predictToFile(model, source, { ...readOptionsOf(parseTrainOptions(options)), reasons }, outPath, {
    signal,
    onEvent,
  });
}

export function parseModel(text: string): Model {
  return withFeatures(parseStored(text));
}

export function loadModel(path: string): Promise<Model> {
  return loadStored(path).then(withFeatures);
}

function withFeatures(model: StoredModel): Model {
  let features: ModelFeature[] | undefined;
  return Object.defineProperty({ ...model }, 'features', { get: () => (features ??= featuresOf(model)) }) as Model;
}

function listed(fit: Fit): ListedFit {
  return { ...fit, model: withFeatures(fit.model) };
}

function isDataset(data: FileInput | readonly Row[] | Dataset): data is Dataset {
  return typeof data === 'object' && data !== null && 'table' in data;
}

function sourceOf(file: unknown, expected: string): Source {
  if (typeof file === 'string') return { path: file };
  if (file instanceof Uint8Array) return { name: 'data', bytes: file };
  throw new UsageError(`Expected ${expected}.`);
}
