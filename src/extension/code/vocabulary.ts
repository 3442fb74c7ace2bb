import { posix } from 'node:path';

/** Words that are properties of something in almost any program. */
const EVERYDAY = new Set(
  (
    'address amount array body category class code color colour column content count data date depth description ' +
    'duration email error file first format group height index input item items key kind label last length level ' +
    'line list location message method mode model month name number offset order output path position range rank ' +
    'result right role score shape size source start state status style target text time title total type unit ' +
    'user value values version weight width year ' +
    'classname createdat filename firstname lastname updatedat userid username'
  ).split(' '),
);

/** The names of a model, and how strongly each one suggests that code is about that model. */
export class Vocabulary {
  private readonly names: Set<string> = new Set();
  /** Null where two names share a key. */
  private readonly byKey: Map<string, string | null> = new Map();
  private readonly fileNames: string[];

  /** `paths` are those of the model and of its data. */
  constructor(
    readonly target: string,
    paths: string[],
  ) {
    this.add(target);
    this.fileNames = paths.map((path) => posix.basename(path)).filter((name) => name.includes('.'));
  }

  add(name: string): void {
    const key = keyOf(name);
    this.names.add(name);
    this.byKey.set(key, this.byKey.has(key) ? null : name);
  }

  /** Code may respell a name of several words, as `mean_radius` for "mean radius". SQL ignores letter case. */
  find(text: string, anyCase: boolean): string | undefined {
    if (this.names.has(text)) return text;
    const name = this.byKey.get(keyOf(text));
    if (!name) return undefined;
    const alike = isCompound(name) ? isCompound(text) : false;
    return alike || (anyCase && name.toLowerCase() === text.toLowerCase()) ? name : undefined;
  }

  namesFile(line: string): boolean {
    return this.fileNames.some((name) => line.includes(name));
  }
}

/** 2 for a name of several words, 1 for an uncommon word, and 0 for the likes of `x`, `x1` and `name`. */
export function distinctiveness(name: string): number {
  const letters = name.replace(/\P{L}/gu, '').toLowerCase();
  if (letters.length < 3 || EVERYDAY.has(letters)) return 0;
  return isCompound(name) && letters.length >= 6 ? 2 : 1;
}

function isCompound(name: string): boolean {
  return /[\p{L}\p{N}][ _.=-]+[\p{L}\p{N}]|\p{Ll}\p{Lu}/u.test(name);
}

function keyOf(name: string): string {
  return name.toLowerCase().replace(/[ _.=-]/g, '');
}
