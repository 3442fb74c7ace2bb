import { listNames, type Note } from '../notes.js';
import type { ReadInput } from '../options.js';
import type { Wanted } from './names.js';
import { DATE_ORDERS, DECIMAL_MARKS, isAmbiguous } from './readings.js';
import type { Layout, NumberStyle, Reading } from './table.js';

type Kind = 'number' | 'date' | 'time';
export type Choice = 0 | 1;
/** The cells that prove each convention. */
type Proofs = [number, number];

/** What some cells of a column say about its convention. */
export interface Clues {
  proofs: Proofs;
  /** Those that can be read in two ways. */
  ambiguous: string[];
}

/** A stray cell or two never changes how a trained model reads the other rows. */
export const PROOFS_AGAINST_TRAINING = 3;

export function cluesIn(texts: string[], readings: (Reading | null)[], counts?: number[]): Clues {
  const clues: Clues = { proofs: [0, 0], ambiguous: [] };
  readings.forEach((reading, at) => {
    if (reading?.proves !== undefined) clues.proofs[reading.proves] += counts?.[at] ?? 1;
    else if (reading && isAmbiguous(reading)) clues.ambiguous.push(texts[at]);
  });
  return clues;
}

/** Decides what 1,234 and 01/02/2024 mean in each column of a file. Evidence adds up over its batches. */
export class Conventions {
  private readonly inFile: Record<Kind, Proofs> = { number: [0, 0], date: [0, 0], time: [0, 0] };
  private readonly inColumn: Map<Wanted, Proofs> = new Map();
  /** The kinds of which some cell proves the opposite of its column's training. */
  private readonly contradicted: Set<Kind> = new Set();
  /** How ambiguous cells have been read: in each column, and in the first of each kind. */
  private readonly used: Map<Wanted | Kind, Choice> = new Map();
  private readonly respelled: Set<string> = new Set();

  constructor(
    private readonly options: ReadInput,
    private readonly delimiter: string,
  ) {}

  observe(column: Wanted, kind: Kind, { proofs }: Clues): void {
    for (const choice of [0, 1] as const) {
      if (proofs[choice] === 0) continue;
      if (!this.inColumn.has(column)) this.inColumn.set(column, [0, 0]);
      this.inColumn.get(column)![choice] += proofs[choice];
      this.inFile[kind][choice] += proofs[choice];
      if (trainedChoice(column, kind) === 1 - choice) this.contradicted.add(kind);
    }
  }

  /** Undefined where the column has an ambiguous cell and nothing settles it. */
  choose(column: Wanted, kind: Kind, { ambiguous }: Clues): Choice | undefined {
    if (ambiguous.length === 0) return 0;
    const trained = trainedChoice(column, kind);
    const choice =
      chosenIn(this.options, kind) ??
      (trained === undefined ? this.byEvidence(column, kind, ambiguous) : this.byTraining(column, kind, trained));
    if (choice === undefined || choice !== (this.used.get(column) ?? choice)) return undefined;
    if (!this.used.has(kind)) this.used.set(kind, choice);
    this.used.set(column, choice);
    return choice;
  }

  /** What a model keeps, to read this column alike in any other file. */
  styleOf(column: Wanted, kind: Kind): Pick<NumberStyle, 'decimal' | 'dateOrder'> | undefined {
    const [proofs, own] = [this.inFile[kind], this.inColumn.get(column)];
    const general = chosenIn(this.options, kind) ?? (proofs[0] + proofs[1] > 0 ? onlyOf(proofs) : this.used.get(kind));
    const choice = this.used.get(column) ?? (own && onlyOf(own)) ?? general;
    if (kind === 'number') return choice ? { decimal: ',' } : undefined;
    return choice === undefined ? undefined : { dateOrder: DATE_ORDERS[choice] };
  }

  get summary(): Pick<Layout, 'decimal' | 'dateOrder'> {
    const [decimal, order] = (['number', 'date'] as const).map(
      (kind) => chosenIn(this.options, kind) ?? onlyOf(this.inFile[kind]) ?? this.used.get(kind),
    );
    return { decimal: DECIMAL_MARKS[decimal ?? 0], ...(order !== undefined && { dateOrder: DATE_ORDERS[order] }) };
  }

  get notes(): Note[] {
    const message = `The file has another decimal mark or date order than training had in ${listNames([...this.respelled])}, and is read by its own.`;
    return this.respelled.size > 0 ? [{ code: 'respelled', message }] : [];
  }

  /** By the column's other cells, else by the file's, else by custom. */
  private byEvidence(column: Wanted, kind: Kind, ambiguous: string[]): Choice | undefined {
    const own = this.inColumn.get(column);
    if (own) return onlyOf(own);
    // Custom settles $1,234 and 01.02.2024, and 1.234 where commas, bars or spaces separate the cells.
    const isCustomary = (text: string): boolean =>
      kind === 'date'
        ? /^\d+\./.test(text)
        : text.includes(',')
          ? /[$£].*\d/.test(text)
          : !';\t'.includes(this.delimiter);
    return onlyOf(this.inFile[kind]) ?? (ambiguous.every(isCustomary) ? 0 : undefined);
  }

  /** As in training, unless the cells speak against it. Only a file that is plainly written otherwise then goes on. */
  private byTraining(column: Wanted, kind: Kind, trained: Choice): Choice | undefined {
    const [file, own, other] = [this.inFile[kind], this.inColumn.get(column), (1 - trained) as Choice];
    if (own ? own[other] === 0 : !this.contradicted.has(kind) || file[trained] > 0) return trained;
    const proofs = own && file[trained] > 0 ? own : file;
    if (proofs[trained] > 0 || proofs[other] < PROOFS_AGAINST_TRAINING) return undefined;
    this.respelled.add(column.name);
    return other;
  }
}

function trainedChoice(column: Wanted, kind: Kind): Choice | undefined {
  return chosenIn(column, kind) ?? (column.isTrained && kind === 'number' ? 0 : undefined);
}

function chosenIn({ decimal, dateOrder }: NumberStyle, kind: Kind): Choice | undefined {
  if (kind === 'date') return dateOrder && (DATE_ORDERS.indexOf(dateOrder) as Choice);
  return decimal && (DECIMAL_MARKS.indexOf(decimal) as Choice);
}

function onlyOf([first, second]: Proofs): Choice | undefined {
  return first > 0 === second > 0 ? undefined : first > 0 ? 0 : 1;
}
