import type { JSX } from 'preact';
import { named, Select } from './select.js';

interface ClassSelectProps {
  classes: readonly string[];
  value: string;
  onChange: (name: string) => void;
}

export function ClassSelect({ classes, value, onChange }: ClassSelectProps): JSX.Element {
  return (
    <span class="labelled">
      <span aria-hidden="true">Class</span>
      <Select label="Class" value={value} choices={named(classes)} onChange={onChange} />
    </span>
  );
}
