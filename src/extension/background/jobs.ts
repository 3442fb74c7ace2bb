// Work that grows with the size of a model or a table. It needs no editor, so that a worker can do it.
import { exportModel, type ExportFormat } from '../../engine/model/export/index.js';
import { parseModel } from '../../engine/model/file.js';
import type { Model } from '../../engine/model/model.js';
import { saveModel } from '../../runner/files.js';
import type { Source } from '../../runner/requests.js';
import { headOf, type HeadRequest } from '../csv/head.js';
import { explainRecord, type RecordRequest } from '../csv/record.js';
import { rowOf } from '../viewer/row.js';

/** A model as UTF-8, which crosses to a thread or a view at no cost. */
export type ModelJson = Uint8Array;

const decode = (bytes: Uint8Array): string => new TextDecoder().decode(bytes);
const modelOf = (json: ModelJson): Model => JSON.parse(decode(json));

export const jobs = {
  parse: (bytes: Uint8Array): { model: Model; json: ModelJson } => {
    const model = parseModel(decode(bytes));
    return { model, json: new TextEncoder().encode(JSON.stringify(model)) };
  },
  save: ({ json, path }: { json: ModelJson; path: string }) => saveModel(modelOf(json), path),
  export: ({ json, format }: { json: ModelJson; format: ExportFormat }) => exportModel(modelOf(json), format),
  head: ({ json, ...request }: HeadRequest & { json?: ModelJson }) => headOf(request, json && modelOf(json)),
  explain: ({ json, ...request }: RecordRequest & { json: ModelJson }) => explainRecord(modelOf(json), request),
  row: ({ json, source, row }: { json: ModelJson; source: Source; row: number }) => rowOf(modelOf(json), source, row),
};

export type JobName = keyof typeof jobs;
export type JobInput<Name extends JobName> = Parameters<(typeof jobs)[Name]>[0];
export type JobResult<Name extends JobName> = Awaited<ReturnType<(typeof jobs)[Name]>>;

export async function runJob<Name extends JobName>(name: Name, input: JobInput<Name>): Promise<JobResult<Name>> {
  return (await jobs[name](input as never)) as JobResult<Name>;
}
