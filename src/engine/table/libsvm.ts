import { DataError } from '../errors.js';
import { count, type Note } from '../notes.js';
import { Arena } from './arena.js';
import { Repairs, typedColumns } from './columns.js';
import { Conventions } from './conventions.js';
import { LIMITS } from './limits.js';
import { allColumns, type Wanted } from './names.js';
import { errorAt, missingColumns, pastLimit, quoted } from './problems.js';
import type { Batch, FormatReader, ReadRequest } from './reader.js';
import { SparseRows } from './sparse.js';
import { CellStore } from './store.js';
import type { Column } from './table.js';
import { isMissingValue } from './words.js';
import { csvLine } from './write.js';

const LABEL = 'label';
const FEATURE = /^feature(0|[1-9]\d*)$/;
const NUMBER = /^[-+]?(\d+(\.\d*)?|\.\d+)(e[-+]?\d+)?$/i;
const LABEL_LIST = /^[-+]?\d+(, ?[-+]?\d+)+(?=\s|$)/;
const LINE_START =
  /^([^\s:,;|"]+\s+)?((qid|cost):[^\s,;]+\s+)*(\d+|cost):[-+]?[\d.]+(e[-+]?\d+)?(\s+(\d+|cost):|\s*$)/i;

/** Whether the lines have the form `label index:value index:value …`. A row of zeros is a label alone. */
export function isLibsvm(head: readonly string[]): boolean {
  // A list of labels counts as one, so that the reader can refuse it by name.
  const rows = head
    .map((line) => contentOf(line).replace(LABEL_LIST, '0'))
    .filter((line) => line !== '' && !NUMBER.test(line));
  const fitting = rows.filter((line) => LINE_START.test(line));
  // A date and a time of day have that form too.
  return fitting.length > rows.length / 2 && fitting[0] === rows[0] && !/^\d+[-/]\d/.test(rows[0]);
}

function contentOf(line: string): string {
  const comment = line.indexOf('#');
  return (comment < 0 ? line : line.slice(0, comment)).trim();
}

/** The columns are `label`, and `feature1`, `feature2`, … by the file's own indexes. An index that never occurs has none. */
export class LibsvmReader implements FormatReader {
  readonly limit = 'nonZeros';
  private line = 0;
  private firstLine = 0;
  private readonly label: Wanted[];
  /** The indexes of the features that a model needs, and of all that its training file had. */
  private readonly known?: Map<string, number>;
  private readonly trained?: Set<number>;
  private readonly repairs = new Repairs();
  private labels: CellStore;
  private features = new SparseRows();
  private kept: string[] = [];
  private unknownValues = 0;

  constructor(private readonly request: ReadRequest) {
    const { like, options } = request;
    if (like) {
      const foreign = like.inputs.filter(
        ({ name, kind }) => name !== LABEL && (!FEATURE.test(name) || kind !== 'number'),
      );
      if (foreign.length > 0)
        throw missingColumns(
          foreign.map(({ name }) => name),
          [LABEL, 'feature1', 'feature2', '…'],
        );
      const features = like.inputs.filter(({ name }) => name !== LABEL);
      this.known = new Map(features.map(({ name }) => [name, Number(FEATURE.exec(name)![1])]));
      this.trained = new Set(like.allNames.map((name) => Number(FEATURE.exec(name)?.[1])));
      this.label = like.inputs
        .filter(({ name }) => name === LABEL)
        .map((column) => ({ ...column, position: 0, isTrained: true }));
    } else {
      if ([...(options.asText ?? []), ...(options.asNumber ?? [])].some((name) => name !== LABEL)) {
        throw new DataError(
          'libsvm-kind',
          `The features of a LIBSVM file are numbers; only "${LABEL}" can change its kind.`,
        );
      }
      this.label = allColumns([LABEL], options);
    }
    this.labels = new CellStore(this.label);
  }

  get pendingValues(): number {
    return this.features.valueCount + this.labels.rowCount;
  }

  push(text: string): void {
    const line = ++this.line;
    const content = contentOf(text);
    if (content === '') return;
    this.firstLine ||= line;
    const items = content.split(/\s+/, LIMITS.columns + 3);
    const label = items[0].includes(':') ? '' : items[0];
    if (label.includes(',')) {
      throw errorAt(
        'libsvm-multi-label',
        { line, column: 1 },
        'this row has a list of labels, and multi-label LIBSVM files cannot be read. Give each row one class, or train one model for each label.',
      );
    }
    for (let item = label ? 1 : 0; item < items.length; item++) {
      if (!items[item].startsWith('qid:')) this.addItem(items[item], line, item + 1);
    }
    this.features.endRow();
    this.labels.add([label], line);
    if (this.request.keepRows) this.kept.push(csvLine([label, text.trim().slice(label.length).trim()]));
  }

  end(): void {}

  take(): Batch {
    const { labels, features, kept, known } = this;
    this.labels = new CellStore(this.label);
    this.features = new SparseRows();
    this.kept = [];
    const indexes = known ?? new Map(features.indexes().map((index) => [`feature${index}`, index]));
    const columns: Column[] = [
      ...typedColumns(labels, new Conventions({ decimal: '.' }, ' '), this.repairs),
      ...features.toColumns(indexes, new Arena()),
    ];
    const order = this.request.like?.inputs.findIndex(({ name }) => name === LABEL) ?? 0;
    if (order > 0) columns.splice(order, 0, columns.shift()!);
    return {
      table: {
        rowCount: labels.rowCount,
        columns,
        layout: {
          format: 'libsvm',
          delimiter: ' ',
          header: false,
          firstLine: this.firstLine,
          decimal: '.',
          ...this.request.decoding,
        },
        notes: [...this.repairs.notes, ...this.unknownNotes()],
      },
      header: [LABEL, 'features'],
      rows: kept,
    };
  }

  private addItem(item: string, line: number, column: number): void {
    if (/^cost:/i.test(item)) {
      throw errorAt(
        'libsvm-cost',
        { line, column },
        'the "cost:" of SVMlight cannot be read. Remove it, or save the table as CSV and name a column of costs with --weights.',
      );
    }
    const colon = item.indexOf(':');
    const spelled = item.slice(colon + 1);
    const isNumber = NUMBER.test(spelled);
    if (!/^\d+:./.test(item) || !(isNumber || isMissingValue(spelled.toLowerCase()))) {
      throw errorAt('libsvm-syntax', { line, column }, `${quoted(item)} is not an index and a number, such as 12:0.5.`);
    }
    const index = Number(item.slice(0, colon));
    const value = isNumber ? Number(spelled) : NaN;
    if (index > LIMITS.index) throw errorAt('too-large', { line, column }, `an index can be at most ${LIMITS.index}.`);
    if (this.features.columnCount > LIMITS.columns) throw pastLimit('columns', { line, column });
    if (this.features.valueCount >= LIMITS.nonZeros) throw pastLimit('nonZeros', { line, column });
    if (Math.abs(value) > LIMITS.magnitude) {
      throw errorAt('stray-value', { line, column }, `${quoted(item)} is infinite or beyond ±${LIMITS.magnitude}.`);
    }
    if (value !== 0 && this.trained?.has(index) === false) this.unknownValues++;
    if (!this.features.add(index, value)) {
      throw errorAt('libsvm-syntax', { line, column }, `index ${index} occurs twice in this row.`);
    }
  }

  private unknownNotes(): Note[] {
    const message = `Ignored ${count(this.unknownValues, 'value')} of features that training did not see.`;
    return this.unknownValues > 0 ? [{ code: 'unused-features', message }] : [];
  }
}
