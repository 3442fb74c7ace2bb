import { DataError } from '../../errors.js';
import { quoted } from './literals.js';

const LAST_LETTER_WITH_CASE = 0x1e943;

export function sqlName(name: string): string {
  if (name.includes('\0')) throw new DataError('cannot-export', `SQL has no way to spell the name ${quoted(name)}.`);
  return `"${name.replaceAll('"', '""')}"`;
}

/** Controls are spelled by number, so that the literal stays on one line. */
export function sqlLiteral(value: string): string {
  const body = value.replaceAll("'", "''").replace(/\p{Cc}+/gu, (controls) => `' || ${sqlCharacters(controls)} || '`);
  return `'${body}'`;
}

export function sqlCharacters(text: string): string {
  return `char(${Array.from(text, (character) => character.codePointAt(0)).join(', ')})`;
}

/** SQLite lowers only ASCII. A GLOB pattern for a key with other letters in either case, or null if it has none. */
export function caselessPattern(key: string): string | null {
  if (!/\P{ASCII}/u.test(key)) return null;
  const capitals = capitalsByLetter();
  const characters = Array.from(key);
  if (!characters.some((character) => capitals.has(character))) return null;
  const classOf = (character: string): string =>
    capitals.has(character) || '*?['.includes(character) ? `[${character}${capitals.get(character) ?? ''}]` : character;
  return characters.map(classOf).join('');
}

let capitals: Map<string, string> | undefined;

function capitalsByLetter(): Map<string, string> {
  if (capitals) return capitals;
  capitals = new Map([['ς', 'Σ']]);
  for (let code = 0x80; code <= LAST_LETTER_WITH_CASE; code++) {
    const capital = String.fromCodePoint(code);
    const letter = capital.toLowerCase();
    if (letter !== capital) capitals.set(letter, (capitals.get(letter) ?? '') + capital);
  }
  return capitals;
}
