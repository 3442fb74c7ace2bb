// What grows with a table's width crosses the extension host as bytes. Cloning, walking or posting an object for each
// of 200,000 columns would stall every extension.
import type { DataSummary, Model } from '../engine/model/model.js';
import type { Fit } from '../engine/training/events.js';
import { featuresInModel } from './path.js';

/** A value's JSON, in UTF-8. `decoded` only carries the type. */
export type Json<Value> = Uint8Array & { readonly decoded?: Value };

export function toJson<Value>(value: Value): Json<Value> {
  return new TextEncoder().encode(JSON.stringify(value));
}

export function fromJson<Value>(json: Json<Value>): Value {
  return JSON.parse(new TextDecoder().decode(json));
}

/** What lists show of a model, so that they need not load it. */
export interface ModelSummary {
  target: string;
  penalty: Model['options']['penalty'];
  lambda: number;
  used: number;
  features: number;
  auc: number | null;
}

/** A checked model, and the few facts of it that the host needs. */
export interface EncodedModel extends Pick<Model, 'target' | 'options'> {
  json: Json<Model>;
  /** These overrule the JSON's, so that the host can change the paths. */
  data: Pick<DataSummary, 'file' | 'testFile' | 'sha256'>;
  summary: ModelSummary;
}

export type EncodedFit = Omit<Fit, 'model'> & { model: EncodedModel };

export function encodeModel(model: Model): EncodedModel {
  const { target, options, fit, means, nested, test } = model;
  const { file, testFile, sha256 } = model.data;
  const counts = { used: featuresInModel(model), features: means.length };
  const summary = {
    target,
    penalty: options.penalty,
    lambda: fit.lambda,
    ...counts,
    auc: (nested ?? test)?.auc ?? null,
  };
  return { json: toJson(model), target, options, data: { file, testFile, sha256 }, summary };
}

export function decodeModel({ json, data }: EncodedModel): Model {
  const model = fromJson(json);
  return { ...model, data: { ...model.data, ...data } };
}

export const encodeFit = (fit: Fit): EncodedFit => ({ ...fit, model: encodeModel(fit.model) });
export const decodeFit = (fit: EncodedFit): Fit => ({ ...fit, model: decodeModel(fit.model) });
