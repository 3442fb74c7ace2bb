import { setImmediate } from 'node:timers/promises';
import { bisectRight } from 'd3-array';
import type { Model } from '../../engine/model/model.js';
import { fromJson, type Json } from '../../shared/encoded.js';
import { Vocabulary } from '../code/vocabulary.js';
import type { Entry } from './entry.js';
import type { Outline, ShownFeature } from './outline.js';

/** A model with the indexes that make a hover cost the same whatever its size. */
export class LoadedModel {
  /** Each column has its features with a weight. */
  private readonly columns: Map<string, ShownFeature[]> = new Map();
  /** The features that are levels of a text column, by `column=level`. */
  private readonly levels: Map<string, ShownFeature> = new Map();
  readonly vocabulary: Vocabulary;
  dropsColumns: boolean = false;
  /** Of the features with a weight, ascending. */
  private sizes: Float64Array = new Float64Array();

  private constructor(
    readonly entry: Entry,
    readonly model: Outline['model'],
    readonly json: Json<Model>,
  ) {
    this.vocabulary = new Vocabulary(model.target, [entry.uri.path, entry.data?.path ?? '']);
  }

  static async index(entry: Entry, { model, columns, features }: Outline, json: Json<Model>): Promise<LoadedModel> {
    const loaded = new LoadedModel(entry, model, json);
    const sizes: number[] = [];
    const used = new Set<string>();
    for (const slice of columns) {
      for (const name of fromJson(await setImmediate(slice))) {
        loaded.columns.set(name, []);
        loaded.vocabulary.add(name);
      }
    }
    for (const slice of features) {
      for (const feature of fromJson(await setImmediate(slice))) {
        if (feature.name !== feature.column) {
          loaded.levels.set(feature.name, feature);
          loaded.vocabulary.add(feature.name);
        }
        if (!feature.weights.some(Boolean)) continue;
        loaded.columns.get(feature.column)!.push(feature);
        used.add(feature.column);
        if ((feature.effects?.[0].columns[0] ?? feature.column) === feature.column) sizes.push(sizeOf(feature));
      }
    }
    loaded.sizes = Float64Array.from(sizes).sort();
    loaded.dropsColumns = used.size < loaded.columns.size;
    return loaded;
  }

  /** The number of features with a weight. */
  get ranked(): number {
    return this.sizes.length;
  }

  /** 1 for the largest standardized weight. Equal weights share a rank. */
  rankOf(feature: ShownFeature): number {
    return this.ranked - bisectRight(this.sizes, sizeOf(feature)) + 1;
  }

  isDropped(column: string): boolean {
    return this.columns.get(column)?.length === 0;
  }

  /** The weighted features of a column, or the one that a level names, largest first. Undefined for other names. */
  featuresOf(name: string): ShownFeature[] | undefined {
    const level = this.levels.get(name);
    const features = this.columns.get(name) ?? (level && (level.weights.some(Boolean) ? [level] : []));
    return features?.sort((first, second) => sizeOf(second) - sizeOf(first));
  }
}

function sizeOf({ weights, scale }: ShownFeature): number {
  return Math.max(...weights.map(Math.abs)) * scale;
}
