import { standardizedWeights, type Effect } from '../../engine/model/effects.js';
import { Listing } from '../../engine/model/listing.js';
import type { Model } from '../../engine/model/model.js';
import { oddsRatioOf, type OddsRatio } from '../../engine/model/odds-ratios.js';
import { featuresOf, type ModelFeature } from '../../engine/model/weights.js';
import { toJson, type Json } from '../../shared/encoded.js';

const SLICE_ITEMS = 1000;

/** A curve or a pair is one feature, whose weights are the sizes of its `effects`. A pair is listed under both columns. */
export interface ShownFeature extends ModelFeature {
  effects?: Effect[];
  /** Of a level, for each output. */
  ratios?: OddsRatio[];
}

/** What hovers need of a model. The lists come in slices, so that the host can take a turn between them. */
export interface Outline {
  model: Pick<Model, 'target' | 'classes' | 'positive' | 'options'>;
  columns: Json<string[]>[];
  /** Those that have a weight, or a name that is not their column's. */
  features: Json<ShownFeature[]>[];
}

export function outlineOf(model: Model): Outline {
  const { target, classes, positive, options, inputs } = model;
  const { leaders, unsigned, names, effects: all } = new Listing(model);
  const outputs = model.intercepts.map((_, output) => standardizedWeights(model, output));
  const features = featuresOf(model, leaders).flatMap((feature, line): ShownFeature | ShownFeature[] => {
    if (feature.level !== undefined)
      return {
        ...feature,
        ratios: outputs.map((_, k) => oddsRatioOf(all.features, model, k * all.features.count + leaders[line])),
      };
    if (!unsigned.has(line)) return feature.name !== feature.column || feature.weights.some(Boolean) ? feature : [];
    const effects = outputs.map((weights) => all.effectOf(all.features.termOf[leaders[line]], weights));
    const weights = effects.map(({ size }) => size);
    return effects[0].columns.map((column) => ({ name: names[line], column, weights, mean: 0, scale: 1, effects }));
  });
  return {
    model: { target, classes, positive, options },
    columns: sliced(inputs.map(({ name }) => name)),
    features: sliced(features),
  };
}

function sliced<Item>(items: Item[]): Json<Item[]>[] {
  const length = Math.ceil(items.length / SLICE_ITEMS);
  return Array.from({ length }, (_, slice) => toJson(items.slice(slice * SLICE_ITEMS, (slice + 1) * SLICE_ITEMS)));
}
