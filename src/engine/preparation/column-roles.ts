import type { RowSubset } from '../features/row-subset.js';
import { holdsPersonalDetails, isPersonalText } from '../table/personal.js';
import { MISSING_LEVEL, type Cells, type Column, type NumberColumn, type TextColumn } from '../table/table.js';

const OWNERS =
  'user|customer|cust|client|account|order|invoice|patient|subject|student|employee|member|product|item|record|case|row';
/** Such a column may repeat a few times. */
export const ID_NAME = new RegExp(String.raw`(^|[\W_]|${OWNERS})(id|uid|uuid|guid)$`);
/** Such a column names its rows only if no value repeats. */
export const SERIAL_NAME = new RegExp(
  String.raw`^((${OWNERS}|serial|phone)[\W_]?(no|nr|num|number|key)\.?|index|idx|key|row|mrn|ssn|phone|#|unnamed: \d+|\.\.\.\d+|\(row index\))$`,
);
/** These count up with the rows and still mean something. */
export const QUANTITY_NAME = /(^|[\W_])(year|month|week|day|hour|time|age|dose)s?$/;
const [PREDICTION, FURTHER_OUTPUT] = [/^prediction(_\d+)?$/, /^(probability(_|$)|(reason|share)_\d)/];
/** Fewer rows or levels than this prove nothing. */
const FEWEST = 10;

/** Whether a column names its rows or their people instead of describing them, judged on the training rows. */
export function uselessKind(column: Column, subset: RowSubset): 'identifier' | 'free-text' | 'personal' | undefined {
  if (column.kind === 'text') {
    const counts = subset.levelCounts(column);
    const kind = uselessText(column, counts);
    if (kind === 'free-text') return isPersonalText(column) ? 'personal' : kind;
    return kind ?? (holdsPersonalDetails(column, counts) ? 'personal' : undefined);
  }
  return column.kind === 'number' && !column.rows && isNumericIdentifier(column, subset) ? 'identifier' : undefined;
}

/** The columns that an earlier predict added. A model fitted to these very rows would leak through them. */
export function scoredColumns({ columns }: Cells): number[] {
  const found: number[] = [];
  columns.forEach(({ name }, index) => {
    if (!FURTHER_OUTPUT.test(name)) return;
    if (PREDICTION.test(columns[index - 1]?.name)) found.push(index - 1);
    if (found.at(-1) === index - 1) found.push(index);
  });
  return found;
}

function uselessText(column: TextColumn, counts: Int32Array): 'identifier' | 'free-text' | undefined {
  let [levels, present, words] = [0, 0, 0];
  counts.forEach((rows, code) => {
    if (rows === 0 || column.levels[code] === MISSING_LEVEL) return;
    levels++;
    present += rows;
    words += column.levels[code].split(/\s+/, 8).length;
  });
  if (levels >= FEWEST / 2 && words >= 4 * levels && levels > present / 10) return 'free-text';
  const isMostlyUnique = levels >= FEWEST ? levels > present / 2 : levels >= FEWEST / 2 && levels === present;
  if (!isMostlyUnique) return undefined;
  return words >= 3 * levels ? 'free-text' : 'identifier';
}

function isNumericIdentifier({ name, values, divisor }: NumberColumn, { rows }: RowSubset): boolean {
  const words = name.replace(/([a-z])(I[dD])$/, '$1 $2').toLowerCase();
  if (QUANTITY_NAME.test(words)) return false;
  const isNamed = ID_NAME.test(words) || SERIAL_NAME.test(words);
  let skips = 0;
  for (let at = 1; at < rows.length; at++) {
    const value = values[rows[at]] / divisor;
    if (!Number.isInteger(value)) return false;
    if (value - values[rows[at - 1]] / divisor !== rows[at] - rows[at - 1]) skips++;
    if (!isNamed && skips > rows.length / 10) return false;
  }
  if (!isNamed) return rows.length >= FEWEST;
  const distinct = new Set(Array.from(rows, (row) => values[row])).size;
  return ID_NAME.test(words) ? distinct > rows.length / 2 && distinct >= FEWEST / 2 : distinct === rows.length;
}
