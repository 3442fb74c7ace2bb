import type { JSX } from 'preact';
import { useEffect, useState } from 'preact/hooks';
import { thresholdChoiceOf } from '../../src/engine/evaluation/thresholds.js';
import type { ThresholdChoice } from '../../src/engine/options.js';
import { formatPercent } from '../../src/shared/format.js';
import { DropdownField, NumberField } from '../controls/fields.js';
import { Slider } from '../controls/slider.js';
import type { Choice } from '../controls/toolkit.js';
import type { PanelProps } from './state.js';

type Way = keyof ThresholdChoice;

const WAYS: Choice<Way>[] = [
  { value: 'threshold', label: 'By hand' },
  { value: 'costRatio', label: 'From costs' },
  { value: 'recall', label: 'For a recall' },
];
const FIELDS = {
  costRatio: { label: 'False alarms per miss', min: 0.001 },
  recall: { label: 'Recall to reach', min: 0.01, max: 1 },
};
/** Each setting is kept as a run, so the slider must have come to rest. */
const REST_MILLISECONDS = 400;

interface ThresholdProps extends PanelProps {
  /** The model's. */
  threshold: number;
  /** Where the slider is, until the model has followed. */
  percent: number | null;
  onSlide: (percent: number | null) => void;
}

export function ThresholdControl({ state, threshold, percent, onSlide }: ThresholdProps): JSX.Element {
  const options = state.options.value!;
  const [way, setWay] = useState(WAYS.find(({ value }) => options[value] !== undefined)?.value ?? 'threshold');
  const set = (chosen: Way, value?: number): void => state.adjust(thresholdChoiceOf({ [chosen]: value }));
  useEffect(() => {
    if (percent === null) return undefined;
    const timer = setTimeout(() => set('threshold', percent / 100), REST_MILLISECONDS);
    return () => clearTimeout(timer);
  }, [percent]);
  useEffect(() => {
    if (percent !== null && percent / 100 === threshold) onSlide(null);
  }, [percent, threshold]);
  const shown = formatPercent(percent === null ? threshold : percent / 100);
  const slide = (to: number): void => {
    setWay('threshold');
    onSlide(to);
  };
  return (
    <>
      <div class="fields">
        <DropdownField label="Set the threshold" value={way} choices={WAYS} onChange={setWay} />
        {way !== 'threshold' && (
          <NumberField
            key={way}
            {...FIELDS[way]}
            value={options[way]}
            onChange={(value) => set(way, value)}
            onClear={() => set(way)}
          />
        )}
      </div>
      <div class="row">
        <span aria-hidden="true">Threshold</span>
        <Slider
          label="Threshold"
          value={percent ?? Math.round(100 * threshold)}
          max={100}
          valueText={shown}
          marks={[50]}
          onChange={slide}
        />
        <strong class="readout">{shown}</strong>
      </div>
    </>
  );
}
