import type { Model } from '../engine/model/model.js';
import { predict, type PredictOptions } from '../engine/model/predict.js';
import type { Note } from '../engine/notes.js';
import { writeAtomically } from './files.js';
import { openTable } from './formats/open.js';
import { sourceName, type Source, type Watch } from './source.js';

/** Streams a source through a model into a file, which is never the source or the model's data. */
export async function predictToFile(
  model: Model,
  source: Source,
  options: PredictOptions,
  outPath: string,
  watch: Watch,
): Promise<{ rows: number; notes: Note[] }> {
  const prediction = predict(model, openTable(source, watch), options);
  const inputs = [sourceName(source), model.data.file, model.data.testFile];
  await writeAtomically(outPath, prediction, { inputs, signal: watch.signal });
  return { rows: prediction.rows, notes: prediction.notes };
}
