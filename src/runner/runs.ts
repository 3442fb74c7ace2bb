import { UsageError } from '../engine/errors.js';
import { readOptionsOf, type ReadOptions, type TrainOptions } from '../engine/options.js';
import { TESTED_ON_TRAINING, type TestReader } from '../engine/preparation/test-set.js';
import { readMatchingTable, readTable } from '../engine/table/read.js';
import type { Table } from '../engine/table/table.js';
import { Run } from '../engine/training/run.js';
import { openTable } from './formats/open.js';
import { readHashed, sourceName, sourceSize, STANDARD_INPUT, type Source, type Watch } from './source.js';

/** A table, and where it came from. */
export interface Dataset {
  table: Table;
  /** Those that it was read with. */
  options: ReadOptions;
  file?: string;
  sha256?: string;
}

export async function readDataset(source: Source, options: ReadOptions, watch: Watch): Promise<Dataset> {
  const size = await sourceSize(source);
  const { result: table, sha256 } = await readHashed(source, watch, (hashed) =>
    readTable(openTable(source, watch, { hashed }), options, size),
  );
  return { table, options, file: sourceName(source), sha256 };
}

/** Fails before the work starts if both would read standard input. */
export function checkInputs(data: unknown, test: unknown): void {
  if (data === STANDARD_INPUT && test === STANDARD_INPUT) {
    throw new UsageError('Standard input can hold the training data or the test file, but not both.');
  }
}

export function prepareRun({ table, file, sha256 }: Dataset, options: TrainOptions, testSource?: Source): Run {
  const readTest: TestReader | undefined =
    testSource &&
    (async (like) => {
      const test = await readHashed(testSource, {}, (hashed) =>
        readMatchingTable(openTable(testSource, {}, { hashed, likelySheet: table.layout.sheet }), like, {
          ...readOptionsOf(options),
          sheet: undefined,
        }),
      );
      if (test.sha256 === sha256) test.result.notes.push(TESTED_ON_TRAINING);
      return test.result;
    });
  return new Run(table, options, { file, sha256, testFile: testSource && sourceName(testSource), readTest });
}
