import type { JSX } from 'preact';

interface SliderProps {
  label: string;
  /** A whole number from 0 to `max`. */
  value: number;
  max: number;
  /** What the position means, for screen readers. */
  valueText: string;
  marks?: readonly number[];
  onChange: (value: number) => void;
}

export function Slider({ label, value, max, valueText, marks = [], onChange }: SliderProps): JSX.Element {
  return (
    <span class="slider">
      {marks.map((mark, index) => (
        <span key={index} class="mark" style={{ '--at': mark / Math.max(1, max) }} />
      ))}
      <input
        type="range"
        aria-label={label}
        aria-valuetext={valueText}
        min={0}
        max={max}
        value={value}
        onInput={(event) => onChange(event.currentTarget.valueAsNumber)}
      />
    </span>
  );
}
