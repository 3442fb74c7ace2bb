// What a model computes, in the form that every printer needs: the cells to read, and the terms to add up.
import { leavesOf, type Expression } from '../features/expression.js';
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
  clamp(value: string, low: number, high: number): string;
  compare(comparison: string): string;
  /** `mean` where any of the tests holds, else `value`. */
  fill(tests: string[], mean: number, value: string): string;
}

/** A feature times its weights, or the weights of a cell's level, with their `average` for an unknown one. There is a weight for each output. */
export type Addend =
  | { name: string; code: string; weights: number[] }
  | { name: string; cell: number; levels: [label: string, weights: number[]][]; average: number[] };

/** A cell to read, with the levels or words that the program looks for in it. */
export class Cell {
  readonly keys = new Set<string>();
  /** The label of the level that each key stands for, and each number, as 7 does for 007. */
  readonly aliases: [spelling: string | number, label: string][] = [];
  /** Full-width letters and a final full stop count. */
  private readonly verbatim: boolean;

  constructor(
    readonly input: Input,
    readonly reader: Reader = input.kind === 'text' ? 'level' : input.kind,
  ) {
    this.verbatim = reader === 'words';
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

  /** The features with a weight. A term's tests for a level are one lookup. */
  addends(): Addend[] {
    const { model, features } = this;
    const names = features.names();
    const addends = new Map<string, Addend>();
    for (const feature of weightedFeatures(model)) {
      const [expression, weights] = [features.expression(feature), perOutput(model, model.weights, feature)];
      if (expression.op !== 'is-level') {
        addends.set(String(feature), { name: names[feature], code: this.code(feature), weights });
        continue;
      }
      const cell = this.cellOf(expression.input);
      const id = `${features.termOf[feature]} ${cell}`;
      const average = weights.map(() => 0);
      const lookup = addends.get(id) ?? { name: this.cells[cell].input.name, cell, levels: [], average };
      if ('levels' in lookup) {
        lookup.levels.push([this.cells[cell].label(expression.level), weights]);
        weights.forEach((weight, k) => (lookup.average[k] += weight * model.means[feature]));
      }
      addends.set(id, lookup);
    }
    return [...addends.values()];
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
        return syntax.hasWord(syntax.value(cell), expression.word);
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
