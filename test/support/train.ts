import { createReadStream } from 'node:fs';
import { fileURLToPath } from 'node:url';
import { featuresOf } from '../../src/engine/model/weights.js';
import { parseTrainOptions } from '../../src/engine/options.js';
import { tableFromColumns } from '../../src/engine/table/build.js';
import { readTable } from '../../src/engine/table/read.js';
import { inlineExecutor } from '../../src/engine/training/executor.js';
import { Run } from '../../src/engine/training/run.js';

export const casePath = (name) => fileURLToPath(new URL(`../fixtures/cases/${name}`, import.meta.url));
export const readPath = (path, options = {}) => readTable(createReadStream(path), options);
export const readText = (text) => readTable([new TextEncoder().encode(text)]);

export function tableOf({ columns, labels }, extra = []) {
  return tableFromColumns([
    ...columns.map((values, j) => ({ name: `x${j}`, values })),
    ...extra,
    { name: 'y', values: labels },
  ]);
}

export async function train(table, options = {}, origin = {}, executor = inlineExecutor) {
  const events = [];
  const run = new Run(await table, parseTrainOptions(options), origin);
  const job = { executor, onEvent: (event) => void events.push(event) };
  const fit = await run.train(job);
  const feature = (name) => featuresOf(fit.model).find((other) => other.name === name);
  const note = (code) => fit.model.notes.find((other) => other.code === code)?.message;
  return { ...fit, run, job, events, feature, note, weight: (name) => feature(name)?.weights[0] };
}

export const relativeError = (actual, expected) => Math.abs(actual / expected - 1);
