import * as z from 'zod';
import { toDotPath } from 'zod/v4/core';
import { DataError, UsageError } from '../errors.js';
import { LIMITS } from '../table/limits.js';
import { fromVersion1, version1Schema } from './migration.js';
import type { Model } from './model.js';
import { inconsistencies } from './schema-consistency.js';
import { MODEL_FORMAT, MODEL_VERSION, modelSchema } from './schema.js';

/** The text of a model file: keys in a fixed order, and one line for each input, term, weight, option and note. */
export function serializeModel(model: Model): string {
  const valid = validate(model, (problem) => new DataError('model-invalid', `The model is not valid: ${problem}.`));
  const text = `${objectLines(valid, '', section)}\n`;
  checkModelSize(new TextEncoder().encode(text).length);
  return text;
}

export function parseModel(text: string): Model {
  checkModelSize(text.length);
  if (text.trim() === '') throw new DataError('not-a-model', 'The model file is empty.');
  const json = parseJson(text);
  const stamp = z.object({ format: z.literal(MODEL_FORMAT), version: z.unknown().optional() }).safeParse(json);
  if (!stamp.success) {
    throw new DataError('not-a-model', `This is not a Logit Lab model: it lacks "format": "${MODEL_FORMAT}".`);
  }
  const { version } = stamp.data;
  if (typeof version === 'number' && version > MODEL_VERSION) {
    throw new DataError(
      'model-newer',
      `The model was saved by a newer Logit Lab, in format version ${version}. ` +
        `This one reads versions up to ${MODEL_VERSION}: update it to open the model.`,
    );
  }
  return validate(version === 1 ? fromVersion1(checked(version1Schema, json, damaged), damaged) : json, damaged);
}

/** Catches what a caller without types may pass instead, such as a path or the whole result of a training. */
export function checkIsModel(model: Model): void {
  if (model?.format === MODEL_FORMAT && model.version === MODEL_VERSION) return;
  throw new UsageError('Expected a model: what loadModel gives, or the `model` of what train gives.');
}

/** Lets a caller refuse a file by its size, before reading it. */
export function checkModelSize(bytes: number): void {
  if (bytes > LIMITS.modelBytes) {
    throw new DataError('model-too-large', `A model file can be at most ${LIMITS.modelBytes / 1e6} MB.`);
  }
}

function parseJson(text: string): unknown {
  try {
    return JSON.parse(text.replace(/^\uFEFF/, ''));
  } catch (error) {
    if (/^<{7} /m.test(text)) throw damaged('it holds an unresolved merge conflict');
    if (!text.includes(MODEL_FORMAT))
      throw new DataError('not-a-model', 'This is not a Logit Lab model: it is not JSON.');
    throw damaged(`it is not valid JSON (${(error as Error).message})`);
  }
}

function damaged(problem: string): DataError {
  return new DataError('model-damaged', `The model file is damaged: ${problem}.`);
}

function validate(value: unknown, refuse: (problem: string) => Error): Model {
  const model = checked(modelSchema, value, refuse);
  const [problem] = inconsistencies(model);
  if (problem !== undefined) throw refuse(problem);
  return model;
}

function checked<Value>(schema: z.ZodType<Value>, value: unknown, refuse: (problem: string) => Error): Value {
  const parsed = schema.safeParse(value);
  if (parsed.success) return parsed.data;
  const [{ path, message }] = parsed.error.issues;
  throw refuse(`at ${toDotPath(path)}, ${message[0].toLowerCase()}${message.slice(1)}`);
}

function section(value: unknown): string {
  if (typeof value !== 'object' || value === null) return JSON.stringify(value);
  if (!Array.isArray(value)) return objectLines(value, '  ', JSON.stringify);
  if (value.length === 0 || typeof value[0] === 'string') return JSON.stringify(value);
  return `[\n${value.map((item) => `    ${JSON.stringify(item)}`).join(',\n')}\n  ]`;
}

function objectLines(object: object, indent: string, write: (value: unknown) => string): string {
  const entries = Object.entries(object).filter(([, value]) => value !== undefined);
  return `{\n${entries.map(([key, value]) => `${indent}  "${key}": ${write(value)}`).join(',\n')}\n${indent}}`;
}
