import { missingRows } from '../../table/cells.js';
import type { Cells } from '../../table/table.js';
import { isUnpenalized, type Evidence, type TermKind } from './kind.js';

const FEWEST_BLANKS = 5;
/** Where fewer rows of a class than this are expected among the blanks, chance may leave it out. */
const TELLING_ABSENCE = 5;

/** Every fold asks, and most columns have no blanks. */
const incompleteColumns = new WeakMap<Cells, number[]>();
const markedInputs = new WeakMap<Evidence, Set<number>>();

/** Marks the rows in which a number is missing. */
export const missing: TermKind<object> = {
  fields: () => ({}),
  learn(input, evidence) {
    if (evidence.options.missing !== 'mark') return undefined;
    if (!markedInputs.has(evidence)) markedInputs.set(evidence, chooseMarks(evidence));
    return markedInputs.get(evidence)!.has(input) ? { inputs: [input] } : undefined;
  },
  size: () => 1,
  expression: (term) => ({ op: 'is-missing', input: term.inputs[0] }),
  featureName: (term, _at, inputs) => `${inputs[term.inputs[0]].name}=(missing)`,
};

/** Columns that are blank in the same rows share one feature: a text's missing level, or else the first one's mark. */
function chooseMarks({ rows: { table, rows }, labels, options }: Evidence): Set<number> {
  const { columns } = table;
  if (!incompleteColumns.has(table)) {
    const hasBlanks = columns.map((column) => column.kind !== 'text' && column.values.includes(NaN));
    incompleteColumns.set(
      table,
      [...columns.keys()].filter((input) => hasBlanks[input]),
    );
  }
  const [incomplete, marked] = [incompleteColumns.get(table)!, new Set<number>()];
  if (incomplete.length === 0) return marked;
  const texts = columns.filter(({ kind }) => kind === 'text');
  const taken = new Set(texts.map((column) => fingerprint(missingRows(column, rows))));
  const shares = isUnpenalized(options) ? classShares(labels, rows) : [];
  for (const input of incomplete) {
    const blanks = missingRows(columns[input], rows);
    if (blanks.length < FEWEST_BLANKS || blanks.length === rows.length || taken.has(fingerprint(blanks))) continue;
    // Without a penalty, a mark whose rows lack a class has no finite weight. A few blanks must not spoil the fit so.
    const lacks = (label: number): boolean => blanks.every((row) => labels[row] !== label);
    if (shares.some((share, label) => share * blanks.length < TELLING_ABSENCE && lacks(label))) continue;
    taken.add(fingerprint(blanks));
    marked.add(input);
  }
  return marked;
}

function classShares(labels: Int32Array, rows: Int32Array): number[] {
  const shares: number[] = [];
  for (const row of rows) shares[labels[row]] = (shares[labels[row]] ?? 0) + 1 / rows.length;
  return shares;
}

function fingerprint(rows: Int32Array): string {
  let [hash, sum] = [0, 0];
  for (const row of rows) {
    hash = Math.imul(hash ^ row, 0x01000193);
    sum += row;
  }
  return `${rows.length} ${sum} ${hash}`;
}
