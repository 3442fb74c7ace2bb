// What a model computes, in the form that every printer needs: the cells to read, and the terms to add up.
import { group } from 'd3-array';
import { leavesOf, SIGN, type Expression } from '../features/expression.js';
import { Features } from '../features/features.js';
import type { Predictor } from '../model/model.js';
import { perOutput, weightedFeatures } from '../model/weights.js';
import { levelLabel, levelsOf, limitRule, type Input, type TextInput } from '../table/input.js';
import { levelsByNumber, matchingOf } from '../table/levels.js';

/** `level` gives a level's label, and `words` a text's key. The others give a number. All but `words` may give a missing value. */
export type Reader = 'number' | 'boolean' | 'date' | 'time' | 'level' | 'words';

/** How a language spells the parts of an expression. A test is a number, 1 or 0. */
export interface Syntax {
  /** What the cell with this index was read as. */
  value(cell: number): string;
  isMissing(value: string): string;
  isLevel(value: string, label: string): string;
  hasWord(value: string, word: string): string;
  hasSign(value: string, sign: string): string;
  clamp(value: string, low: number, high: number): string;
  compare(comparison: string): string;
  /** `mean` where any of the tests holds, else `value`. */
  fill(tests: string[], mean: number, value: string): string;
}

/**
 * A feature times its weights; the weights of a cell's level; or a broken line through the values at some knots, flat
 * beyond its ends. `average` is for an unknown level or a missing number. Every list has an item for each output.
 */
export type Addend =
  | { name: string; code: string; weights: number[] }
  | { name: string; cell: number; levels: [label: string, weights: number[]][]; average: number[] }
  | { name: string; cell: number; knots: [knot: number, values: number[]][]; average: number[] };

/** A cell to read, with the levels or words that the program looks for in it. */
export class Cell {
  readonly keys = new Set<string>();
  /** The label of the level that each key stands for, and each number, as 7 does for 007. */
  readonly aliases: [spelling: string | number, label: string][] = [];
  /** Full-width letters and a final full stop count. */
  private readonly verbatim: boolean = false;

  constructor(
    readonly input: Input,
    readonly reader: Reader = input.kind === 'text' ? 'level' : input.kind,
  ) {
    if (reader !== 'level') return;
    const { levels, matchCase } = input as TextInput;
    const { keys, verbatim } = matchingOf(levels, matchCase);
    this.verbatim = verbatim;
    for (const [level, key] of keys.entries()) {
      this.keys.add(key);
      this.aliases.push([key, this.label(level)]);
    }
    for (const [code, level] of levelsByNumber(levels)) this.aliases.push([code, this.label(level)]);
  }

  label(level: number): string {
    return levelLabel(levelsOf(this.input)[level]);
  }

  /** The input's name and its rules of reading. */
  get settings(): [field: string, value: string | true | number[]][] {
    const { input } = this;
    const unused = ['kind', 'levels', 'beyondLimit', this.reader === 'words' && 'matchCase'];
    const derived = {
      limitsAreMissing: input.kind === 'number' && limitRule(input) === 'missing',
      verbatim: this.verbatim,
    };
    return Object.entries({ ...input, ...derived }).filter(
      ([field, value]) => !unused.includes(field) && value,
    ) as Cell['settings'];
  }
}

/** Prints a model's features in one language. `cells` gathers those that they read, each once. */
export class Program {
  readonly cells: Cell[] = [];
  readonly features: Features;
  private readonly indexes = new Map<string, number>();

  constructor(
    private readonly model: Predictor,
    private readonly syntax: Syntax,
  ) {
    this.features = new Features(model);
  }

  /** The features with a weight. A term's tests for a level are one lookup, and its spans of a number one line. */
  addends(): Addend[] {
    const { model, features } = this;
    const names = features.names();
    const weightsOf = (feature: number): number[] => perOutput(model, model.weights, feature);
    const total = (own: number[], valueOf: (feature: number) => number): number[] =>
      model.intercepts.map((_, k) => own.reduce((sum, feature) => sum + weightsOf(feature)[k] * valueOf(feature), 0));
    const byTerm = group(weightedFeatures(model), (feature) => features.termOf[feature]);
    return [...byTerm.values()].flatMap((own): Addend | Addend[] => {
      const all = own.map((feature) => features.expression(feature));
      const [{ input }] = leavesOf(all[0]);
      const table = (): { name: string; cell: number; average: number[] } => ({
        name: model.inputs[input].name,
        cell: this.cellOf(input),
        average: total(own, (feature) => model.means[feature]),
      });
      if (all.every((each) => each.op === 'is-level')) {
        const lookup = table();
        return {
          ...lookup,
          levels: all.map(({ level }, at) => [this.cells[lookup.cell].label(level), weightsOf(own[at])]),
        };
      }
      if (all.every((each) => each.op === 'clamp')) {
        const knots = [...new Set(all.flatMap(({ low, high }) => [low, high]))].sort((a, b) => a - b);
        const clamped = (knot: number, { low, high }: (typeof all)[number]): number =>
          Math.min(Math.max(knot, low), high);
        return {
          ...table(),
          knots: knots.map((knot) => [knot, total(own, (feature) => clamped(knot, all[own.indexOf(feature)]))]),
        };
      }
      return own.map((feature) => ({ name: names[feature], code: this.code(feature), weights: weightsOf(feature) }));
    });
  }

  /** A feature's expression, or its training mean where a number or a level that it reads is missing. */
  code(feature: number): string {
    const expression = this.features.expression(feature);
    const leaves = leavesOf(expression).filter(({ op }) => op === 'number' || op === 'is-level');
    const tests = new Set(leaves.map(({ input }) => this.print({ op: 'is-missing', input })));
    const value = this.print(expression);
    return tests.size > 0 ? this.syntax.fill([...tests], this.model.means[feature], value) : value;
  }

  /** The index of the cell that holds an input. */
  cellOf(input: number, reader?: Reader): number {
    const id = `${input} ${reader}`;
    if (!this.indexes.has(id)) this.indexes.set(id, this.cells.push(new Cell(this.model.inputs[input], reader)) - 1);
    return this.indexes.get(id)!;
  }

  private print(expression: Expression): string {
    const { syntax, cells } = this;
    switch (expression.op) {
      case 'number':
        return syntax.value(this.cellOf(expression.input));
      case 'is-missing':
        return syntax.isMissing(syntax.value(this.cellOf(expression.input)));
      case 'is-level': {
        const cell = this.cellOf(expression.input);
        return syntax.isLevel(syntax.value(cell), cells[cell].label(expression.level));
      }
      case 'has-word': {
        const cell = this.cellOf(expression.input, 'words');
        cells[cell].keys.add(expression.word);
        return syntax[SIGN.test(expression.word) ? 'hasSign' : 'hasWord'](syntax.value(cell), expression.word);
      }
      case 'clamp':
        return syntax.clamp(this.print(expression.of), expression.low, expression.high);
      case 'compare':
        return syntax.compare(`${this.print(expression.of)} ${expression.relation} ${expression.to}`);
      case 'product':
        return `${this.print(expression.of)} * ${this.print(expression.by)}`;
    }
  }
}

/** Of a language's readers, those that the cells need. */
export function readersOf(cells: Cell[], readers: Record<Reader, string>): string[] {
  return [...new Set(cells.map(({ reader }) => readers[reader]))];
}
