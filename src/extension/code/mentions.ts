import { tokensOf, type Token } from './tokens.js';
import { distinctiveness, type Vocabulary } from './vocabulary.js';

interface Mention extends Token {
  line: number;
  /** As the model spells it. */
  name: string;
}

export interface Code {
  language: string;
  lineCount: number;
  lineAt(line: number): string;
}

/** Only these lines around a name, and as many at the top of the file, are ever read: a file's length costs nothing. */
const REACH = 30;
/** Longer lines are generated or minified. */
const LONGEST_LINE = 1000;
const ENOUGH = 2;

/** Finds where code names the columns of a model, and not something else that is called the same. */
export class Mentions {
  private readonly lines: Map<number, { named: Mention[]; namesFile: boolean }> = new Map();

  constructor(
    private readonly code: Code,
    private readonly vocabulary: Vocabulary,
  ) {}

  on(line: number): Mention[] {
    const candidates = this.read(line).named.filter(({ name }) => name !== this.vocabulary.target);
    if (candidates.length === 0) return [];
    const near = this.between(line - REACH, line + REACH);
    const neighbours = near.flatMap(({ named }) => named);
    const namesFile = [...near, ...this.between(0, REACH)].some((other) => other.namesFile);
    let evidence = namesFile ? ENOUGH : 0;
    for (const name of new Set(neighbours.map((other) => other.name))) {
      if (evidence >= ENOUGH) break;
      evidence += distinctiveness(name);
    }
    if (evidence < ENOUGH) return [];
    // Even in code about the model, `file.name` is no column unless `file` has another of its columns too.
    return candidates.filter(
      ({ name, owner, doubtful }) =>
        (owner === undefined && !doubtful) ||
        distinctiveness(name) > 0 ||
        (!doubtful && neighbours.some((other) => other.owner === owner && other.name !== name)),
    );
  }

  private between(first: number, last: number): ReturnType<Mentions['read']>[] {
    const from = Math.max(0, first);
    return Array.from({ length: Math.min(last + 1, this.code.lineCount) - from }, (_, at) => this.read(from + at));
  }

  private read(line: number): { named: Mention[]; namesFile: boolean } {
    if (!this.lines.has(line)) {
      const { code, vocabulary } = this;
      const whole = code.lineAt(line);
      const text = whole.length > LONGEST_LINE ? '' : whole;
      const named = tokensOf(text, code.language).flatMap((token) => {
        const name = vocabulary.find(token.text, code.language === 'sql');
        return name === undefined ? [] : { ...token, line, name };
      });
      this.lines.set(line, { named, namesFile: vocabulary.namesFile(text) });
    }
    return this.lines.get(line)!;
  }
}
