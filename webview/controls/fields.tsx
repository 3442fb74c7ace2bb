import type { ComponentChildren, JSX } from 'preact';
import { useLayoutEffect, useState } from 'preact/hooks';
import { Select } from './select.js';
import { Dropdown, TextField, type ChoiceProps } from './toolkit.js';

interface Labelled {
  label: string;
  hint?: string;
}

/** Shows a label above a control that carries the same label for screen readers. */
export function Field({ label, hint, children }: Labelled & { children: ComponentChildren }): JSX.Element {
  return (
    <div class="field">
      <span aria-hidden="true">{label}</span>
      {children}
      {hint && <span class="hint">{hint}</span>}
    </div>
  );
}

export function DropdownField<Value>(props: ChoiceProps<Value> & Labelled): JSX.Element {
  return (
    <Field {...props}>
      <Dropdown {...props} />
    </Field>
  );
}

export function SelectField<Value>(props: ChoiceProps<Value> & Labelled): JSX.Element {
  return (
    <Field {...props}>
      <Select {...props} />
    </Field>
  );
}

interface NumberProps extends Labelled {
  value: number | undefined;
  min: number;
  max?: number;
  whole?: boolean;
  /** What an empty field means. Without it, a number is required. */
  placeholder?: string;
  onChange: (value: number) => void;
  onClear?: () => void;
}

/** Reports a number once it is entered and valid; else it says what is expected. */
export function NumberInput(props: NumberProps): JSX.Element {
  const { label, value, min, max = Infinity, whole, placeholder, onChange, onClear } = props;
  const [text, setText] = useState('');
  const [invalid, setInvalid] = useState(false);
  useLayoutEffect(() => {
    setText(String(value ?? ''));
    setInvalid(false);
  }, [value]);

  const commit = (typed: string): void => {
    const blank = typed.trim() === '';
    // "0,5" is a half wherever it is typed, but "1,000" is ambiguous and so is refused.
    const number = Number(/^\s*[1-9]\d*,\d{3}\s*$/.test(typed) ? NaN : typed.replace(',', '.'));
    const fits = Number.isFinite(number) && number >= min && number <= max && (!whole || Number.isInteger(number));
    const valid = blank ? onClear !== undefined : fits;
    setInvalid(!valid);
    if (!valid) return;
    if (blank) onClear?.();
    else if (number !== value) onChange(number);
  };
  const range =
    max === Infinity ? `of ${min} or more` : min === -Infinity ? `of ${max} or less` : `from ${min} to ${max}`;
  return (
    <>
      <TextField label={label} value={text} placeholder={placeholder} onInput={setText} onCommit={commit} />
      {invalid && (
        <span class="invalid" role="alert">
          Enter a {whole ? 'whole number' : 'number'} {range}.
        </span>
      )}
    </>
  );
}

export function NumberField(props: NumberProps): JSX.Element {
  return (
    <Field {...props}>
      <NumberInput {...props} />
    </Field>
  );
}
