import { looseKey } from '../table/cells.js';
import { forgiving } from '../table/levels.js';
import { personalSpans } from '../table/personal.js';
import type { TextColumn } from '../table/table.js';
import { isMissingMark } from '../table/words.js';
import { SIGN, WORD_BREAKS } from './expression.js';

/** A token is its spelling's number, shifted to make room for two flags. */
const FLAG_BITS = 2;
/** It is a word that follows another after one space. */
const JOINED = 1;
/** It is a part of an address or of a phone number. */
const PERSONAL = 2;

const TOKEN = new RegExp(`([^${WORD_BREAKS}]+)|[^ ]`, 'g');
const keyOf = forgiving(looseKey);
/** Every fold of a thread reads the same column. */
const indexes = new WeakMap<TextColumn, WordIndex>();

export function wordIndexOf(column: TextColumn): WordIndex {
  if (!indexes.has(column)) indexes.set(column, new WordIndex(column));
  return indexes.get(column)!;
}

/** What a vocabulary may be chosen from. Each text lists a phrase once, and none that is a part of a person's details. */
export interface Phrases {
  count: number;
  /** Level l has the phrases from `starts[l]` up to `starts[l + 1]`. */
  numbers: Int32Array;
  starts: Int32Array;
  /** Equal for levels that have the same words, whatever their signs, and seldom otherwise. */
  wordings: Int32Array;
  spell(phrase: number): string;
}

/** The words and signs of a text column, and where each one occurs. */
export class WordIndex {
  private readonly spellings: string[] = [];
  /** Text after text: level l has those from `starts[l]` up to `starts[l + 1]`. */
  private readonly tokens: Int32Array;
  private readonly starts: Int32Array;
  private readonly numbers = new Map<string, number>();
  private readonly levelAt: Int32Array;
  private readonly placesOfSpelling: Buckets;
  private readonly rowsOfLevel: Buckets;
  private readonly found = new Map<string, Int32Array>();
  private listed?: Phrases;

  constructor({ levels, codes }: TextColumn) {
    const tokens: number[] = [];
    this.starts = new Int32Array(levels.length + 1);
    levels.forEach((text, level) => (this.starts[level + 1] = this.split(keyOf(text), tokens)));
    this.tokens = Int32Array.from(tokens);
    this.levelAt = new Int32Array(tokens.length);
    levels.forEach((_, level) => this.levelAt.fill(level, this.starts[level], this.starts[level + 1]));
    this.placesOfSpelling = new Buckets(
      this.tokens.map((token) => token >> FLAG_BITS),
      this.spellings.length,
    );
    this.rowsOfLevel = new Buckets(codes, levels.length);
  }

  get phrases(): Phrases {
    return (this.listed ??= this.listPhrases());
  }

  /** The rows of the table that have a phrase, ascending. */
  rowsWith(phrase: string): Int32Array {
    if (!this.found.has(phrase)) {
      const rows: number[] = [];
      for (const level of this.levelsWith(phrase)) for (const row of this.rowsOfLevel.of(level)) rows.push(row);
      this.found.set(phrase, Int32Array.from(rows).sort());
    }
    return this.found.get(phrase)!;
  }

  /** A word or a sign keeps its number, and pairs are numbered after them. */
  private listPhrases(): Phrases {
    const { tokens, spellings } = this;
    const [pairs, keys] = [new Map<number, number>(), [] as number[]];
    const [numbers, lastLevel] = [new Int32Array(2 * tokens.length), new Int32Array(spellings.length + tokens.length)];
    const starts = new Int32Array(this.starts.length);
    const wordings = new Int32Array(starts.length - 1);
    const isWord = spellings.map((spelling) => !SIGN.test(spelling));
    let length = 0;
    const list = (phrase: number, end: number): void => {
      if (lastLevel[phrase] !== end) numbers[length++] = phrase;
      lastLevel[phrase] = end;
    };
    for (let end = 1; end < starts.length; starts[end++] = length) {
      for (let place = this.starts[end - 1]; place < this.starts[end]; place++) {
        if (tokens[place] & PERSONAL) continue;
        const word = tokens[place] >> FLAG_BITS;
        list(word, end);
        if (isWord[word]) wordings[end - 1] = Math.imul(wordings[end - 1] ^ (word + 1), 0x01000193) >> 1;
        if (!(tokens[place] & JOINED) || tokens[place - 1] & PERSONAL) continue;
        const key = (tokens[place - 1] >> FLAG_BITS) * spellings.length + word;
        let pair = pairs.get(key);
        if (pair === undefined) pairs.set(key, (pair = spellings.length + keys.push(key) - 1));
        list(pair, end);
      }
    }
    const spell = (phrase: number): string => {
      if (phrase < spellings.length) return spellings[phrase];
      const key = keys[phrase - spellings.length];
      return `${spellings[Math.floor(key / spellings.length)]} ${spellings[key % spellings.length]}`;
    };
    return { count: spellings.length + keys.length, numbers, starts, wordings, spell };
  }

  private levelsWith(phrase: string): number[] {
    const { tokens, levelAt } = this;
    const parts = phrase.split(' ').map((word) => this.numbers.get(word) ?? -1);
    if (parts.includes(-1)) return [];
    const places = parts.map((number) => this.placesOfSpelling.of(number));
    const rarer = Number(places[1]?.length < places[0].length);
    const levels: number[] = [];
    for (const place of places[rarer]) {
      const [first, second] = [tokens[place - rarer], tokens[place - rarer + 1]];
      const matches =
        parts.length === 1 || (second & JOINED && first >> FLAG_BITS === parts[0] && second >> FLAG_BITS === parts[1]);
      if (matches && levels.at(-1) !== levelAt[place]) levels.push(levelAt[place]);
    }
    return levels;
  }

  /** Appends a text's tokens, and returns how many there are in all. */
  private split(key: string, tokens: number[]): number {
    if (isMissingMark(key)) return tokens.length;
    const personal = personalSpans(key);
    let wordEnd = NaN;
    for (let match = TOKEN.exec(key); match; match = TOKEN.exec(key)) {
      const { 0: spelling, 1: word, index } = match;
      let number = this.numbers.get(spelling);
      if (number === undefined) this.numbers.set(spelling, (number = this.spellings.push(spelling) - 1));
      const isJoined = word && index === wordEnd + 1;
      const isPersonal = personal.some(([from, to]) => index < to && index + spelling.length > from);
      tokens.push((number << FLAG_BITS) | (isJoined ? JOINED : 0) | (isPersonal ? PERSONAL : 0));
      wordEnd = word ? index + word.length : NaN;
    }
    return tokens.length;
  }
}

/** The places of each value of a list, by a counting sort. */
class Buckets {
  private readonly starts: Int32Array;
  private readonly places: Int32Array;

  constructor(values: Int32Array, count: number) {
    const starts = (this.starts = new Int32Array(count + 1));
    for (let place = 0; place < values.length; place++) starts[values[place] + 1]++;
    for (let value = 0; value < count; value++) starts[value + 1] += starts[value];
    const next = starts.slice();
    this.places = new Int32Array(values.length);
    for (let place = 0; place < values.length; place++) this.places[next[values[place]]++] = place;
  }

  of(value: number): Int32Array {
    return this.places.subarray(this.starts[value], this.starts[value + 1]);
  }
}
