import type { JSX } from 'preact';
import type { ChoiceProps } from './toolkit.js';

/** The browser's own list: it takes thousands of columns, and a scrolling table does not clip it. */
export function Select<Value>({ label, value, choices, onChange }: ChoiceProps<Value>): JSX.Element {
  const chosen = choices.findIndex((choice) => choice.value === value);
  return (
    <span class="select">
      <select
        aria-label={label}
        value={chosen}
        onChange={(event) => onChange(choices[event.currentTarget.selectedIndex].value)}
      >
        {choices.map((choice, index) => (
          <option key={index} value={index}>
            {choice.label}
          </option>
        ))}
      </select>
    </span>
  );
}

export function named(names: readonly string[]): { value: string; label: string }[] {
  return names.map((name) => ({ value: name, label: name }));
}
