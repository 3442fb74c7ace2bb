import { bisectRight } from 'd3-array';
import type { Model, ModelColumn, ModelFeature } from '../../engine/model/model.js';
import type { Json } from '../../shared/encoded.js';
import { inTurns } from '../background/slices.js';
import { Vocabulary } from '../code/vocabulary.js';
import type { Entry } from './entry.js';

interface ColumnFacts {
  kind: ModelColumn['kind'];
  /** Those with a weight. */
  features: ModelFeature[];
}

/** A model with the indexes that make a hover cost the same whatever its size. */
export class LoadedModel {
  readonly columns: Map<string, ColumnFacts> = new Map();
  /** The features that are levels of a text column, by `column=level`. */
  readonly levels: Map<string, ModelFeature> = new Map();
  readonly vocabulary: Vocabulary;
  dropsColumns: boolean = false;
  /** Of the features with a weight, ascending. */
  private sizes: Float64Array = new Float64Array();

  private constructor(
    readonly entry: Entry,
    readonly model: Model,
    readonly json: Json<Model>,
  ) {
    this.vocabulary = new Vocabulary(model.target, [entry.uri.path, entry.data?.path ?? '']);
  }

  static async index(entry: Entry, model: Model, json: Json<Model>): Promise<LoadedModel> {
    const loaded = new LoadedModel(entry, model, json);
    const sizes: number[] = [];
    const used = new Set<string>();
    for await (const columns of inTurns(model.columns)) {
      for (const { name, kind } of columns) {
        loaded.columns.set(name, { kind, features: [] });
        loaded.vocabulary.add(name);
      }
    }
    for await (const features of inTurns(model.features)) {
      for (const feature of features) {
        if (feature.level !== undefined) {
          loaded.levels.set(feature.name, feature);
          loaded.vocabulary.add(feature.name);
        }
        if (!feature.weights.some(Boolean)) continue;
        loaded.columns.get(feature.column)!.features.push(feature);
        used.add(feature.column);
        sizes.push(sizeOf(feature));
      }
    }
    loaded.sizes = Float64Array.from(sizes).sort();
    loaded.dropsColumns = used.size < model.columns.length;
    return loaded;
  }

  /** The number of features with a weight. */
  get ranked(): number {
    return this.sizes.length;
  }

  /** 1 for the largest standardized weight. Equal weights share a rank. */
  rankOf(feature: ModelFeature): number {
    return this.ranked - bisectRight(this.sizes, sizeOf(feature)) + 1;
  }

  isDropped(column: string): boolean {
    return this.columns.get(column)?.features.length === 0;
  }

  /** The weighted features of a column, or the one that a level names, largest first. Undefined for other names. */
  featuresOf(name: string): ModelFeature[] | undefined {
    const level = this.levels.get(name);
    const features = this.columns.get(name)?.features ?? (level && (level.weights.some(Boolean) ? [level] : []));
    return features?.sort((first, second) => sizeOf(second) - sizeOf(first));
  }
}

function sizeOf({ weights, scale }: ModelFeature): number {
  return Math.max(...weights.map(Math.abs)) * scale;
}
