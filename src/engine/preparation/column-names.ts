import { wordsOfName } from '../table/cells.js';
import { ID_NAME, QUANTITY_NAME, SERIAL_NAME } from './column-roles.js';

/**
 * What a column's name says that it holds. A `subject` is the identifier of someone who is observed, and a
 * `subject-word` may be one. An `id` identifies anything else, and a `serial` may only count rows.
 */
export type NameKind = 'subject' | 'subject-word' | 'id' | 'serial' | 'time' | 'category' | 'quantity';

const SUBJECTS =
  'patient|subject|subj|participant|respondent|person|individual|user|customer|cust|client|student|employee|speaker|donor|animal|mouse';
const HOLDERS = `${SUBJECTS}|member|account|acct|household|family|visitor|player|driver|borrower|device`;
const KEYS = 'id|uid|uuid|guid|no|nr|nbr|num|number|key|code|ref|name|hash';
const CATEGORIES =
  'city|town|state|province|county|country|region|district|area|zone|neighbou?rhood|zip|zipcode|postcode|postal|' +
  'type|category|cat|class|kind|segment|status|level|grade|tier|plan|channel|source|reason|brand|make|model|colou?r|' +
  'department|dept|industry|occupation|job|language|currency|genre|species|diagnosis|diag|icd|disposition';
const QUANTITIES =
  'price|cost|fare|fee|amount|total|count|income|salary|balance|score|size|weight|height|width|length|duration|birth|dob|birthday|birthdate|born';

/** The first that matches holds. They are tried on lower-case words with single spaces between them. */
const PATTERNS: [NameKind, RegExp][] = [
  ['subject', new RegExp(`(^| )((${HOLDERS}) ?(${KEYS})|id ?(${HOLDERS})|mrn|ssn|usubjid|username)$`)],
  ['subject-word', new RegExp(`^(${SUBJECTS})$`)],
  ['category', new RegExp(`(^| )(${CATEGORIES})( ?(${KEYS}|\\d+))?$|^(product|item)( name)?$`)],
  ['quantity', new RegExp(`(^| )(${QUANTITIES})s?( |$)`)],
  ['time', /(^| )(date|datetime|timestamp|year|quarter|month|week|day|period)( id| key)?$/],
  ['quantity', QUANTITY_NAME],
  ['id', ID_NAME],
  ['id', /^id |(^| )(identifier|pid)$/],
  ['serial', SERIAL_NAME],
];
/** Every name of an identifier matches this, which spares a wide table the rest. */
export const MAY_NAME_ROWS = new RegExp(`${KEYS}|${SUBJECTS}|mrn|ssn|index|row|phone|unnamed|#|\\.\\.\\.`, 'i');

export function nameKind(name: string): NameKind | undefined {
  const words = wordsOfName(name);
  return PATTERNS.find(([, pattern]) => pattern.test(words))?.[0];
}

export function namesRows(kind: NameKind | undefined): boolean {
  return kind === 'subject' || kind === 'subject-word' || kind === 'id' || kind === 'serial';
}
