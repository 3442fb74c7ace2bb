import { curve } from './curve.js';
import type { Reads, TermKind } from './kind.js';
import { levels } from './levels.js';
import { missing } from './missing.js';
import { number } from './number.js';
import { pair } from './pair.js';
import { words } from './words.js';

/** An input's terms are learned in this order. */
export const TERM_KINDS = { number, levels, missing, curve, pair, words };

type Kinds = typeof TERM_KINDS;
export type Term = {
  [Name in keyof Kinds]: Kinds[Name] extends TermKind<infer Learned> ? { kind: Name } & Reads & Learned : never;
}[keyof Kinds];

export function kindOf(term: Term): TermKind<object> {
  return TERM_KINDS[term.kind];
}
