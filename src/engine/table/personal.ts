// Tells people's details from categories, so that they stay out of models and exports.
import { wordsOfName } from './cells.js';
import type { TextColumn } from './table.js';

const LONGEST_DETAIL = 100;
const EMAIL = /[^\s@]@[^\s@]+\.\p{L}{2}/u;
/** Numbers of phones, cards, accounts and social security, and IP addresses. */
const NUMBERS = [
  /\+\d[\d ().-]+/,
  /(1[ .-])?\(?\d{3}\)?[ .-]?\d{3}[ .-]\d{4}( ?x\d+)?/,
  /\(?0\d{1,4}\)?[ /-]\d[\d -]+/,
  /0\d{9,10}/,
  /\d{4}([ -]\d{4}){3}/,
  /\d{3}-\d\d-\d{4}/,
  /[A-Z]{2}\d\d[A-Z\d ]{11,}/,
  /\d{1,3}(\.\d{1,3}){3}/,
];
const NUMBER = new RegExp(`^(?=(\\D*\\d){9})(${NUMBERS.map(({ source }) => source).join('|')})$`);
const PERSONAL_NAME =
  /(^| )(e ?mail|(tele|cell ?)?phone|mobile|fax|street|address|passport|ssn|iban|surname|(first|last|full|given|family|user|customer|client|patient|employee|student|contact) ?name)( ?(address|number|no|\d))?$/;
/** Under such a name, fewer levels than this are answers such as yes and no. */
const FEWEST_NAMED = 13;
const LEVELS_PROBED = 50;

/** With one kind of dash, and zeros for the digits of other scripts. */
function plainly(text: string): string {
  return text.replace(/ ?[\p{Pd}−] ?/gu, '-').replace(/(?!\d)\p{Nd}/gu, '0');
}

export function isPersonalDetail(text: string): boolean {
  return text.length <= LONGEST_DETAIL && (EMAIL.test(text) || NUMBER.test(plainly(text)));
}

const IN_TEXT = /(?<!\S)(?=\S*@[^\s@]+\.\p{L}{2})\S+|\p{Nd}(?:[ ()./\p{Pd}−]{0,3}\p{Nd}){6,}/gu;
const MASK = /^(\d)\1*$/;

/** Where a free text holds an e-mail address, or a number as long as a phone's that is not masked. */
export function personalSpans(text: string): [from: number, to: number][] {
  if (!/[@\p{Nd}]/u.test(text)) return [];
  const found = [...text.matchAll(IN_TEXT)].filter(([detail]) => !MASK.test(detail));
  return found.map(({ 0: detail, index }) => [index, index + detail.length]);
}

/** By the look of the levels that have a count, or by the column's name. */
export function holdsPersonalDetails(
  { name, levels }: Pick<TextColumn, 'name' | 'levels'>,
  counts?: Int32Array,
): boolean {
  const present = levels.filter((level, code) => level && counts?.[code] !== 0);
  if (present.length >= FEWEST_NAMED && PERSONAL_NAME.test(wordsOfName(name))) return true;
  const step = Math.ceil(present.length / LEVELS_PROBED);
  const probed = present.filter((_, at) => at % step === 0);
  return probed.filter(isPersonalDetail).length > probed.length / 2;
}

/** Whether the words of a free text would be people's names or addresses. */
export function isPersonalText({ name }: Pick<TextColumn, 'name'>): boolean {
  return wordsOfName(name) === 'name' || PERSONAL_NAME.test(wordsOfName(name));
}
