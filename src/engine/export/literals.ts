/** Controls, line separators and the marks that reorder text. */
const STEERING = /[\p{Cc}\u2028\u2029\u202a-\u202e\u2066-\u2069]/gu;
/** Blanks that pass for a space, the bracket that could close a script tag, and the marks around TypeScript's types. */
const UNCLEAR_IN_CODE = /[<«»\ufeff]|(?! )\p{Zs}/gu;

/** Spells out the characters with which text could break a line or steer a terminal. */
export function visible(text: string): string {
  return text.replace(STEERING, unicodeEscape);
}

/** A string literal on one line, for JavaScript and Python alike. */
export function quoted(text: string): string {
  return visible(JSON.stringify(text)).replace(UNCLEAR_IN_CODE, unicodeEscape);
}

function unicodeEscape(character: string): string {
  return `\\u${character.charCodeAt(0).toString(16).padStart(4, '0')}`;
}

export function literal(value: string | number): string {
  return typeof value === 'string' ? quoted(value) : String(value);
}

export function listLiteral(values: Iterable<string | number>): string {
  return `[${Array.from(values, literal).join(', ')}]`;
}

/** Items one to a line, between two brackets. */
export function bracketed(open: string, items: string[], close: string, indent: string = '  '): string {
  return [open, ...items.map((item) => indent + item.replaceAll('\n', `\n${indent}`)), close].join('\n');
}

/** The parts that apply, with a blank line between them. */
export function paragraphs(parts: (string | false)[], gap: string = '\n\n'): string {
  return `${parts.filter((part) => part !== false).join(gap)}\n`;
}
