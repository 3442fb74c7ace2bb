import { max } from 'd3-array';
import type { JSX } from 'preact';
import { useMemo } from 'preact/hooks';
import { count, listNames } from '../../src/engine/notes.js';
import type { WeightPath } from '../../src/shared/path.js';
import { formatWeight, formatWhole } from '../../src/shared/format.js';
import type { LegendEntry } from './axes.js';
import type { Captions } from './chart.js';
import { FeatureMap } from './feature-map.js';
import type { CursorLink, FeatureLink } from './links.js';
import type { Pen } from './pen.js';

/** Even the smallest weight must look unlike an exact zero. */
const FAINTEST = 0.36;

function legend({ theme }: Pen): LegendEntry[] {
  return [
    { label: 'positive', stroke: { colour: theme.positive, width: 9 } },
    { label: 'negative', stroke: { colour: theme.negative, width: 9 }, striped: true },
  ];
}

function legendWithShapes(pen: Pen): LegendEntry[] {
  return [...legend(pen), { label: 'curve or pair', stroke: { colour: pen.theme.accent, width: 9 } }];
}

interface SparsityMapProps extends Captions, CursorLink, FeatureLink {
  path: WeightPath;
  /** The size of weight that gets full colour. The largest on the path, if not given. */
  reach?: number;
}

export function SparsityMap(props: SparsityMapProps): JSX.Element {
  const { path, reach, cursor } = props;
  const shade = useMemo(() => {
    const peak = reach || (max(path.peaks) ?? 1);
    return (pen: Pen, value: number, feature: number) => ({
      colour: path.unsigned?.has(feature) ? pen.theme.accent : pen.signColour(value),
      alpha: FAINTEST + (1 - FAINTEST) * Math.sqrt(Math.min(1, Math.abs(value) / peak)),
    });
  }, [path, reach]);
  const used = path.steps[cursor ?? path.steps.length - 1]?.values.length ?? 0;
  const first = path.order.slice(0, 5).map((feature) => path.names[feature]);
  const entering = first.length > 0 ? ` First to enter: ${listNames(first)}.` : '';
  return (
    <FeatureMap
      {...props}
      title={props.title ?? 'Sparsity map'}
      explanation={props.explanation ?? 'Features in order of entry. Blank is exactly zero.'}
      description={`${formatWhole(used)} of ${count(path.names.length, 'weight')} are not zero at this lambda.${entering}`}
      shade={shade}
      legend={path.unsigned?.size ? legendWithShapes : legend}
      format={(value, feature) => formatWeight(value, path.unsigned?.has(feature))}
    />
  );
}
