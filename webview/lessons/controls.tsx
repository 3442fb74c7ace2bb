import type { JSX } from 'preact';
import type { Range } from '../../src/engine/lessons/settings.js';
import { NumberField } from '../controls/fields.js';
import { Slider } from '../controls/slider.js';
import type { ChoiceProps } from '../controls/toolkit.js';

/** One choice of a few, all in view. */
export function Chips<Value>({ label, value, choices, onChange }: ChoiceProps<Value>): JSX.Element {
  return (
    <span class="labelled" role="group" aria-label={label}>
      <span aria-hidden="true">{label}</span>
      <span class="chips">
        {choices.map((choice) => (
          <button
            key={choice.label}
            type="button"
            class="chip"
            aria-pressed={choice.value === value}
            onClick={() => onChange(choice.value)}
          >
            {choice.label}
          </button>
        ))}
      </span>
    </span>
  );
}

interface DialProps {
  label: string;
  value: number;
  /** In the slider's order. */
  stops: readonly number[];
  format?: (value: number) => string;
  onChange: (value: number) => void;
}

/** A slider between its name and its value. */
export function Dial({ label, value, stops, format = String, onChange }: DialProps): JSX.Element {
  return (
    <span class="labelled dial">
      <span aria-hidden="true">{label}</span>
      <Slider
        label={label}
        value={stops.indexOf(value)}
        max={stops.length - 1}
        valueText={format(value)}
        onChange={(index) => onChange(stops[index])}
      />
      <strong class="readout">{format(value)}</strong>
    </span>
  );
}

interface SettingProps {
  label: string;
  range: Range;
  value: number;
  onChange: (value: number) => void;
}

export function Setting({ range: { min, max, whole }, ...props }: SettingProps): JSX.Element {
  return <NumberField {...props} min={min} max={max} whole={whole} />;
}
