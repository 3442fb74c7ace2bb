/** A string or a property that may name a column. */
export interface Token {
  text: string;
  start: number;
  end: number;
  /** What a property belongs to: `row` in `row.age`. */
  owner?: string;
  /** A bare word that may as well be a variable or an argument. */
  doubtful?: boolean;
}

const WORD = String.raw`[\p{L}_][\p{L}\p{N}_]*`;
const R_WORD = String.raw`\p{L}[\p{L}\p{N}_.]*`;
const TICK = '`';
const ESCAPED = String.raw`"(?:[^"\\]|\\.)*"|'(?:[^'\\]|\\.)*'`;
/** The whole word, and not a call. */
const NO_CALL = String.raw`(?![\p{L}\p{N}_(])`;

/** What to pass over, then strings, then names. Each name must follow something, so no attempt starts mid-word. */
function grammar(skipped: string, strings: string, names: string): RegExp {
  return new RegExp(`${skipped}|(?<string>${strings})|(?<name>${names})`, 'gu');
}

const SCRIPT = grammar(
  String.raw`//.*|/\*.*?(?:\*/|$)|^\s*\*\s.*`,
  `${ESCAPED}|${TICK}[^${TICK}$]*${TICK}`,
  String.raw`(?<=[^.]\.)${WORD}${NO_CALL}|(?<=(?:^|[{,])\s{0,40})${WORD}(?=\??:)`,
);
const GRAMMARS: Record<string, RegExp> = {
  // The opening of an f-string is passed over, so that the expressions in it are read.
  python: grammar(
    String.raw`#.*|\bf["']|\}[^{}"']*["'](?=[),]|$)`,
    ESCAPED,
    String.raw`(?<=\.)${WORD}${NO_CALL}|(?<=[(,] ?)${WORD}(?==[^=])`,
  ),
  // Formulas and dplyr name columns bare.
  r: grammar(
    '#.*',
    `${ESCAPED}|${TICK}[^${TICK}]*${TICK}`,
    String.raw`(?<![\p{L}\p{N}_.])${R_WORD}(?![\p{L}\p{N}_.(])`,
  ),
  sql: grammar(
    String.raw`--.*|/\*.*?(?:\*/|$)`,
    String.raw`"(?:[^"]|"")*"|'(?:[^']|'')*'|${TICK}[^${TICK}]*${TICK}|\[[^\]]*\]`,
    String.raw`(?<![\p{L}\p{N}_])${WORD}${NO_CALL}`,
  ),
};

const ESCAPES = new Map(Object.entries({ n: '\n', r: '\r', t: '\t' }));
const OWNER = /([\p{L}\p{N}_]*)[?!]?[.$]$/u;
const OWNER_LENGTH = 40;

export function tokensOf(line: string, language: string): Token[] {
  const tokens: Token[] = [];
  for (const { groups, index: start, 0: whole } of line.matchAll(GRAMMARS[language] ?? SCRIPT)) {
    const end = start + whole.length;
    if (groups!.string) tokens.push({ text: unquote(whole, language), start, end });
    if (!groups!.name) continue;
    const owner = OWNER.exec(line.slice(Math.max(0, start - OWNER_LENGTH), start))?.[1];
    const doubtful = owner === undefined && (language === 'python' || (language === 'r' && !line.includes('~')));
    tokens.push({ text: whole, start, end, owner, doubtful });
  }
  return tokens;
}

function unquote(literal: string, language: string): string {
  const [quote, content] = [literal[0], literal.slice(1, -1)];
  if (language === 'sql') return content.replaceAll(quote + quote, quote);
  return content.replace(/\\(.)/g, (_, character: string) => ESCAPES.get(character) ?? character);
}
