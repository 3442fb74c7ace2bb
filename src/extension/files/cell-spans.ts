/** Offsets into a text: the first character, and the one after the last. */
type Span = [start: number, end: number];

const DELIMITERS = [',', ';', '\t', '|'];

/** Where the cells of the text's first record lie. A quoted cell may hold delimiters and line ends. */
export function cellSpans(text: string, delimiter: string): Span[] {
  const spans: Span[] = [];
  let start = 0;
  let quoted = false;
  let atStart = true;
  let at = 0;
  for (; at < text.length; at++) {
    const character = text[at];
    if (quoted) {
      if (character === '"' && text[at + 1] === '"') at++;
      else if (character === '"') quoted = false;
    } else if (character === '\n' || character === '\r') break;
    else if (character === delimiter) {
      // A run of spaces is one separator.
      if (delimiter !== ' ' || at > start) spans.push([start, at]);
      start = at + 1;
      atStart = true;
    } else if (character !== ' ') {
      quoted = atStart && character === '"';
      atStart = false;
    }
  }
  return [...spans, [start, at]];
}

/** For a file that could not be read, and so has no known layout: the delimiter that cuts a record most often. */
export function likelyDelimiter(text: string): string {
  const counts = DELIMITERS.map((delimiter) => cellSpans(text, delimiter).length);
  const most = Math.max(...counts);
  return most > 1 ? DELIMITERS[counts.indexOf(most)] : ' ';
}
