// The Markdown of hovers, and the text of inlay hints.
import { outcomeOf } from '../../shared/coefficients.js';
import { formatPercent, formatRatio, formatSigned, formatWeight, formatWhole, NO_VALUE } from '../../shared/format.js';
import { levelLabel } from '../../engine/table/input.js';
import { count, listNames } from '../../engine/notes.js';
import type { RecordAnswer } from '../csv/record.js';
import { asMarkdown, oneLine } from '../ui/plain-text.js';
import { curveImage } from './curve-image.js';
import type { LoadedModel } from './loaded-model.js';
import type { ShownFeature } from './outline.js';

const MOST_ROWS = 7;

/** About any column of the table, or a level named `column=level`. */
export function columnCard(loaded: LoadedModel, name: string): string {
  const { model } = loaded;
  const title = `**${text(name)}**`;
  const features = loaded.featuresOf(name);
  if (name === model.target) return card(loaded, `${title} is the target: ${predicts(loaded)}.`);
  if (name === model.options.weights) return card(loaded, `${title} holds the row weights.`);
  if (!features) return card(loaded, `${title} was left out of training.`);
  if (features.length === 0) return card(loaded, `${title} was dropped: its weight is zero.`);

  const isText = features.some((feature) => feature.name !== name);
  const multinomial = model.positive === null;
  const rows = features.slice(0, MOST_ROWS).flatMap((feature) =>
    feature.weights.flatMap((weight, output) => {
      if (weight === 0) return [];
      const labels = [isText && labelOf(feature), multinomial && model.classes[output]];
      const numbers = feature.effects
        ? [NO_VALUE, formatWeight(weight, true), NO_VALUE]
        : [
            formatSigned(weight),
            formatSigned(weight * feature.scale),
            formatRatio(Math.exp(feature.ratios?.[output].logRatio ?? weight)),
          ];
      const rank = isText ? [formatWhole(loaded.rankOf(feature))] : [];
      return [[...labels.flatMap((label) => (label === false ? [] : text(label))), ...numbers, ...rank]];
    }),
  );
  const total = features.reduce((sum, { weights }) => sum + weights.filter(Boolean).length, 0);
  const against = features.find(({ ratios }) => ratios)?.ratios![0].against;
  const heading = features[0].level === undefined ? 'Feature' : 'Level';
  const labels = [...(isText ? [heading] : []), ...(multinomial ? ['Class'] : [])];
  const rank = `rank ${formatWhole(loaded.rankOf(features[0]))} of ${formatWhole(loaded.ranked)}`;
  return card(
    loaded,
    `${title} · ${isText ? `best ${rank}` : rank} · ${predicts(loaded)}`,
    ...curvesOf(loaded, features),
    table(labels, ['Weight', 'Standardized', 'Odds ratio', ...(isText ? ['Rank'] : [])], rows.slice(0, MOST_ROWS)),
    total > MOST_ROWS && `and ${count(total - MOST_ROWS, 'more weight')}`,
    against !== undefined && `A level’s odds ratio is against ${text(against)}.`,
    multinomial && 'An odds ratio is against a class with no weight on the feature.',
  );
}

/** Of several classes, the curve of the one that it matters most to. */
function curvesOf({ model }: LoadedModel, features: ShownFeature[]): string[] {
  return features.flatMap(({ effects = [], weights }) => {
    const output = weights.indexOf(Math.max(...weights));
    const effect = effects.at(output);
    return effect?.kind === 'curve' ? [`Log-odds of ${text(outcomeOf(model, output))}:`, curveImage(effect)] : [];
  });
}

export function rowCard(loaded: LoadedModel, answer: RecordAnswer): string {
  if ('refusal' in answer) return card(loaded, `No prediction: ${asMarkdown(oneLine(answer.refusal, 300))}`);
  const { model } = loaded;
  const { probabilities, predicted, output, leaders, others, baseline, missing, unseen } = answer;
  const gap = (names: string[], what: string): string | false =>
    names.length > 0 && `${what}: ${asMarkdown(listNames(names.map((name) => oneLine(name))))}.`;
  return card(
    loaded,
    `**Predicts ${text(`${model.target} = ${model.classes[predicted]}`)}** · ${formatPercent(probabilities[predicted])}` +
      (answer.actual === undefined ? '' : ` · the row says ${text(answer.actual)}`),
    gap(missing, 'Missing'),
    gap(unseen, 'A level that training did not see'),
    table(
      ['Term', 'Value'],
      [`${model.positive === null ? 'Score' : 'Log-odds'} of ${text(model.positive ?? model.classes[output])}`],
      [
        ...leaders.map(({ name, cell, share }) => [text(name), text(cell), formatSigned(share)]),
        ...(others.terms > 0 ? [[`*${count(others.terms, 'other')}*`, '', formatSigned(others.share)]] : []),
        ['*average row*', '', formatSigned(baseline[output])],
      ],
    ),
  );
}

/** The largest weight of a column or level, and its rank. The editor cuts a line's hints at about 40 characters. */
export function hintOf(loaded: LoadedModel, name: string): string {
  const feature = loaded.featuresOf(name)?.[0];
  if (!feature) return 'dropped';
  const rank = `#${loaded.rankOf(feature)}`;
  if (loaded.model.positive === null) return rank;
  if (feature.effects) return `${feature.effects[0].kind} ${rank}`;
  const level = name === feature.name ? '' : `${oneLine(labelOf(feature), 12)}: `;
  return `${level}${formatSigned(feature.weights[0])} ${rank}`;
}

function labelOf({ name, level }: ShownFeature): string {
  return level === undefined ? name : levelLabel(level);
}

function predicts({ model }: LoadedModel): string {
  return `predicts ${text(model.positive === null ? model.target : outcomeOf(model, 0))}`;
}

function card({ entry }: LoadedModel, ...paragraphs: (string | false)[]): string {
  return [...paragraphs.filter(Boolean), `*Logit Lab · ${text(entry.label)}*`].join('\n\n');
}

/** Labels stand to the left, and numbers to the right. */
function table(labels: string[], numbers: string[], rows: string[][]): string {
  const rule = [...labels.map(() => ':--'), ...numbers.map(() => '--:')];
  const line = (cells: string[]): string => `| ${cells.join(' | &ensp;')} |`;
  return [line([...labels, ...numbers]), `|${rule.join('|')}|`, ...rows.map(line)].join('\n');
}

function text(value: string): string {
  return asMarkdown(oneLine(value));
}
