import { count, listNames, type Note } from '../notes.js';
import type { ReadInput } from '../options.js';
import { levelLabel, type Input, type TableShape } from '../table/input.js';
import { freeName } from '../table/names.js';
import { readBatches, type TableInput } from '../table/read.js';
import type { Batch } from '../table/reader.js';
import type { Layout } from '../table/table.js';
import { countEscaped, csvLine, outputDelimiter } from '../table/write.js';
import type { Model } from './model.js';
import { checkReasons, reasonsOf, type RowReason } from './reasons.js';
import { predictedClass, Scorer, UNSEEN_RULE, type RowScores } from './score.js';

const BATCH_VALUES = 1 << 17;
/** Enough for a note to name some, and to say that there are others. */
const LEVELS_KEPT = 5;

export interface PredictOptions extends ReadInput {
  /** How many of each row's largest shares to add. */
  reasons?: number;
}

/** The text of a CSV file, in pieces. `rows` and `notes` are complete once it has been read to its end. */
export interface Prediction extends AsyncIterable<string> {
  rows: number;
  notes: Note[];
}

/** Streams a CSV or LIBSVM file through a model: each row as it is, then its predicted class and probability. */
export function predict(
  model: Model,
  chunks: TableInput,
  { reasons = 0, ...options }: PredictOptions = {},
): Prediction {
  checkReasons(reasons);
  const scorer = new Scorer(model);
  const request = { options, like: shapeOf(model, scorer.inputs), keepRows: true };
  const prediction: Prediction = {
    rows: 0,
    notes: [],
    async *[Symbol.asyncIterator]() {
      const gaps = new Gaps();
      let writer: Writer | undefined;
      for await (const batch of readBatches(chunks, request, BATCH_VALUES)) {
        const scores = scorer.score(batch.table);
        if (!writer) {
          writer = new Writer(model, batch.header, batch.table.layout, reasons);
          yield writer.header;
        }
        gaps.add(batch, scores);
        prediction.rows += batch.table.rowCount;
        yield writer.lines(
          batch.rows,
          scores.probabilities,
          reasonsOf(model, scorer, batch.table, scores.probabilities, reasons),
        );
        prediction.notes = [...gaps.notes, ...batch.table.notes, ...writer.notes];
      }
    },
  };
  return prediction;
}

/** What a file must have to give these inputs of a model. */
export function shapeOf({ data, target }: Model, inputs: Input[]): TableShape {
  return { inputs, allNames: data.columns, header: data.header, target };
}

/** Writes in the input's own style, so that the program that made the input can open the output. */
class Writer {
  readonly header: string;
  private readonly nameNotes: Note[] = [];
  private escaped: number;
  private readonly delimiter: string;
  private readonly decimal: string;
  /** The classes whose probabilities are written. */
  private readonly shown: number[];

  constructor(
    private readonly model: Model,
    inputHeader: string[],
    { delimiter, decimal, encoding, byteOrderMark }: Layout,
    private readonly reasons: number,
  ) {
    const { classes } = model;
    this.delimiter = outputDelimiter(delimiter);
    this.decimal = this.delimiter === ',' ? '.' : decimal;
    this.shown = classes.length === 2 ? [1] : [...classes.keys()];
    const wanted = [
      'prediction',
      ...(classes.length === 2 ? ['probability'] : classes.map((name) => `probability_${name}`)),
      ...Array.from({ length: reasons }, (_, at) => [`reason_${at + 1}`, `share_${at + 1}`]).flat(),
    ];
    const taken = new Set(inputHeader.map((name) => name.trim()));
    const names = wanted.map((name) => {
      const free = freeName(name, taken);
      taken.add(free);
      return free;
    });
    const renamed = names.filter((name, index) => name !== wanted[index]);
    if (renamed.length > 0) {
      const message = `The file already has columns of the usual names, so the results are in ${listNames(renamed)}.`;
      this.nameNotes.push({ code: 'output-renamed', message });
    }
    const header = csvLine([...inputHeader, ...names], this.delimiter);
    this.escaped = countEscaped(header, this.delimiter);
    // The output is UTF-8. Without a mark, Excel and anyone who names the input's encoding would take it for another.
    this.header = `${byteOrderMark || encoding ? '\ufeff' : ''}${header}\n`;
  }

  get notes(): Note[] {
    const message = `An apostrophe starts ${count(this.escaped, 'cell')} that a spreadsheet would otherwise run as a formula. Logit Lab ignores it when it reads the file.`;
    return this.escaped > 0 ? [...this.nameNotes, { code: 'escaped-cells', message }] : this.nameNotes;
  }

  lines(rows: string[], probabilities: Float64Array, reasons: RowReason[][]): string {
    const { classes, threshold } = this.model;
    const lines = rows.map((text, row) => {
      const results = this.shown.map((k) => String(probabilities[row * classes.length + k]).replace('.', this.decimal));
      const predicted = classes[predictedClass(probabilities, row, classes.length, threshold)];
      for (let at = 0; at < this.reasons; at++) {
        const reason = reasons[row].at(at);
        if (reason) results.push(reason.name, String(Number(reason.share.toPrecision(6))).replace('.', this.decimal));
        else results.push('', '');
      }
      return `${text}${this.delimiter}${csvLine([predicted, ...results], this.delimiter)}\n`;
    });
    const text = lines.join('');
    this.escaped += countEscaped(text, this.delimiter);
    return text;
  }
}

/** Counts the cells that the model had no value or no weight for. */
class Gaps {
  private readonly unseen = new Map<string, { rows: number; levels: Set<string>; more: boolean }>();
  private readonly filled = new Set<string>();
  private filledCells = 0;

  add({ table }: Batch, { unseen }: RowScores): void {
    for (const [name, { rows, levels }] of unseen) {
      const total = this.unseen.get(name) ?? { rows: 0, levels: new Set(), more: false };
      total.rows += rows;
      for (const level of levels) {
        if (total.levels.size < LEVELS_KEPT) total.levels.add(level);
        else total.more ||= !total.levels.has(level);
      }
      this.unseen.set(name, total);
    }
    for (const column of table.columns) {
      if (column.kind === 'text') continue;
      const { values } = column;
      const before = this.filledCells;
      for (let i = 0; i < values.length; i++) if (Number.isNaN(values[i])) this.filledCells++;
      if (this.filledCells > before) this.filled.add(column.name);
    }
  }

  get notes(): Note[] {
    const notes = Array.from(this.unseen, ([name, { rows, levels, more }]): Note => {
      const shown = listNames([...levels].map(levelLabel));
      const message = `In ${count(rows, 'row')}, "${name}" has a level that training did not see (${shown}${more ? ' and others' : ''}). ${UNSEEN_RULE}`;
      return { code: 'unseen-levels', message };
    });
    const message = `Filled ${count(this.filledCells, 'missing value')} in ${listNames([...this.filled])} with the training mean.`;
    return this.filledCells > 0 ? [...notes, { code: 'missing-filled', message }] : notes;
  }
}
