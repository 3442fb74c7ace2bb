// Work that grows with the size of a model or a table. It needs no editor, so that a worker can do it.
import { exportModel, type ExportFormat } from '../../engine/export/index.js';
import { parseModel } from '../../engine/model/file.js';
import type { Model } from '../../engine/model/model.js';
import { saveModel } from '../../runner/files.js';
import type { Source } from '../../runner/source.js';
import { decodeModel, encodeModel, fromJson, toJson, type EncodedModel, type Json } from '../../shared/encoded.js';
import { outlineOf } from '../catalog/outline.js';
import { headOf, type HeadRequest } from '../csv/head.js';
import { explainRecord, type RecordRequest } from '../csv/record.js';
import { rowOf } from '../viewer/row.js';

export const operations = {
  parse: (bytes: Uint8Array) => encodeModel(parseModel(new TextDecoder().decode(bytes))),
  save: ({ model, path }: { model: EncodedModel; path: string }) => saveModel(decodeModel(model), path),
  export: ({ model, format }: { model: EncodedModel; format: ExportFormat }) => exportModel(decodeModel(model), format),
  outline: (json: Json<Model>) => outlineOf(fromJson(json)),
  head: ({ json, ...request }: HeadRequest & { json?: Json<Model> }) => headOf(request, json && fromJson(json)),
  explain: ({ json, ...request }: RecordRequest & { json: Json<Model> }) => explainRecord(fromJson(json), request),
  row: ({ json, source, row }: { json: Json<Model>; source: Source; row: number }) =>
    rowOf(fromJson(json), source, row).then(toJson),
};
