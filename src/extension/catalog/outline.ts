import type { Model } from '../../engine/model/model.js';
import { featuresOf, type ModelFeature } from '../../engine/model/weights.js';
import { toJson, type Json } from '../../shared/encoded.js';

const SLICE_ITEMS = 1000;

/** What hovers need of a model. The lists come in slices, so that the host can take a turn between them. */
export interface Outline {
  model: Pick<Model, 'target' | 'classes' | 'positive' | 'options'>;
  columns: Json<string[]>[];
  /** Those that have a weight, or a name that is not their column's. */
  features: Json<ModelFeature[]>[];
}

export function outlineOf(model: Model): Outline {
  const { target, classes, positive, options, inputs } = model;
  const features = featuresOf(model).filter(({ name, column, weights }) => name !== column || weights.some(Boolean));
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
