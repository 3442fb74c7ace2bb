import type * as Zod from 'zod';
import type { TrainOptions } from '../../options.js';
import { hasStrength } from '../../strength.js';
import type { Input } from '../../table/input.js';
import type { Expression } from '../expression.js';
import type { RowSubset } from '../row-subset.js';

/** What every term has. */
export interface Reads {
  /** The indexes of the inputs that it reads. */
  inputs: number[];
  /** For each feature, a multiplier of its L1 penalty. Its square multiplies the L2 penalty. */
  factors?: number[];
}

/** What a term may learn from. Column i of the rows' table holds input i. */
export interface Evidence {
  inputs: readonly Input[];
  rows: RowSubset;
  /** The class of each row of the table. */
  labels: Int32Array;
  options: TrainOptions;
}

/** Handed in, so that workers and views need not load Zod. */
export type SchemaKit = Pick<typeof Zod, 'array' | 'boolean' | 'int' | 'number' | 'string' | 'tuple'>;

/** A way to turn inputs into features. `Learned` is what such a term keeps, and `at` counts its own features. */
export interface TermKind<Learned> {
  /** How a model file holds it. */
  fields(z: SchemaKit): { [Key in keyof Learned]-?: Zod.ZodType<Learned[Key]> };
  /** The term that an input gets from the training rows, if the options give it one of this kind. */
  learn?: (input: number, evidence: Evidence) => (Learned & Reads) | undefined;
  size(term: Learned & Reads, inputs: readonly Input[]): number;
  expression(term: Learned & Reads, at: number, inputs: readonly Input[]): Expression;
  featureName(term: Learned & Reads, at: number, inputs: readonly Input[]): string;
  /** The level that its odds ratios are measured against, and that level's feature if it has one. */
  baseline?(term: Learned & Reads, inputs: readonly Input[]): { level: string; at?: number };
  /** Set where the features mean nothing one by one. People then see only their sum, over these axes. */
  whole?(this: void, term: Learned & Reads, inputs: readonly Input[]): { name: string; axes: Axis[] };
}

/** Values of one input, between which a term does nothing new. */
export interface Axis {
  input: number;
  /** Ascending numbers, or the indexes of levels. */
  values: number[];
  /** Set where each value stands for a range or for levels. The last stands for all the rest. */
  labels?: string[];
}

export function isUnpenalized({ penalty, lambda }: TrainOptions): boolean {
  return !hasStrength(penalty) || lambda === 0;
}
