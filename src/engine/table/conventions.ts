import type { ReadInput } from '../options.js';
import type { Verdict } from './kinds.js';
import { DATE_ORDERS, DECIMAL_MARKS, isAmbiguous } from './readings.js';
import type { Layout, TableShape } from './table.js';
import { markEvidence } from './tokens.js';

type Kind = 'number' | 'date';
type Choice = 0 | 1;
type Proof = [boolean, boolean];

/** Decides what 1,234 and 01/02/2024 mean: by the option, else by the column's other cells, else by the file's. */
export class Conventions {
  private readonly inFile: Record<Kind, Proof> = { number: [false, false], date: [false, false] };
  private readonly inColumn: Proof[] = [];
  /** What the first ambiguous column of each kind was read by. */
  private readonly used: Partial<Record<Kind, Choice>> = {};

  constructor(
    private readonly options: ReadInput,
    private readonly delimiter: string,
    private readonly fallback: Required<TableShape>['conventions'] = {},
  ) {}

  /** Evidence adds up over the batches of a file. */
  observe(column: number, { kind, readings }: Verdict, forms: number): void {
    if (kind !== 'number' && kind !== 'date') return;
    const proof = (this.inColumn[column] ??= [false, false]);
    const plain = markEvidence(kind === 'number' ? forms : 0).proves;
    for (const choice of [0, 1]) {
      proof[choice] ||= plain[choice] || readings.some((reading) => reading?.proves === choice);
      this.inFile[kind][choice] ||= proof[choice];
    }
  }

  /** Undefined where the column has an ambiguous cell and nothing settles it. */
  choose(column: number, { kind, readings }: Verdict, forms: number, texts: string[]): Choice | undefined {
    if (kind !== 'number' && kind !== 'date') return 0;
    const ambiguous = texts.filter((_, index) => readings[index] && isAmbiguous(readings[index]));
    const [points, commas] = markEvidence(kind === 'number' ? forms : 0).ambiguous;
    if (ambiguous.length === 0 && !points && !commas) return 0;

    const own = this.inColumn[column];
    const proof = own.includes(true) ? own : this.inFile[kind];
    let choice = chosenIn(this.options, kind) ?? onlyOf(proof);
    if (choice === undefined && !own.includes(true)) {
      // Custom settles $1,234 and 01.02.2024, and 1.234 where commas, bars or spaces separate the cells.
      const isDecimal = !';\t'.includes(this.delimiter);
      const isCustomary = (text: string): boolean =>
        kind === 'date' ? /^\d+\./.test(text) : text.includes(',') ? /[$£].*\d/.test(text) : isDecimal;
      const byCustom = !commas && (!points || isDecimal) && ambiguous.every(isCustomary);
      choice = chosenIn(this.fallback, kind) ?? (byCustom ? 0 : undefined);
    }
    this.used[kind] ??= choice;
    return choice;
  }

  get summary(): Pick<Layout, 'decimal' | 'dateOrder'> {
    const [decimal, order] = (['number', 'date'] as const).map(
      (kind) => chosenIn(this.options, kind) ?? onlyOf(this.inFile[kind]) ?? this.used[kind],
    );
    return { decimal: DECIMAL_MARKS[decimal ?? 0], ...(order !== undefined && { dateOrder: DATE_ORDERS[order] }) };
  }
}

/** The convention that options or a layout name for this kind of column. */
export function chosenIn(
  { decimal, dateOrder }: Pick<ReadInput, 'decimal' | 'dateOrder'>,
  kind: string,
): Choice | undefined {
  if (kind === 'date') return dateOrder && (DATE_ORDERS.indexOf(dateOrder) as Choice);
  return decimal && (DECIMAL_MARKS.indexOf(decimal) as Choice);
}

function onlyOf([first, second]: Proof): Choice | undefined {
  return first === second ? undefined : first ? 0 : 1;
}
