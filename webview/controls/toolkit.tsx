// The only module that imports the toolkit. Microsoft has retired it, so replacing it should change this file alone.
import {
  provideVSCodeDesignSystem,
  vsCodeButton,
  vsCodeCheckbox,
  vsCodeDropdown,
  vsCodeOption,
  vsCodeTextField,
} from '@vscode/webview-ui-toolkit';
import type { ComponentChildren, JSX } from 'preact';

provideVSCodeDesignSystem().register(
  vsCodeButton(),
  vsCodeCheckbox(),
  vsCodeDropdown(),
  vsCodeOption(),
  vsCodeTextField(),
);

type ToolkitTag = `vscode-${'button' | 'checkbox' | 'dropdown' | 'option' | 'text-field'}`;

declare module 'preact' {
  namespace JSX {
    interface IntrinsicElements extends Record<ToolkitTag, Record<string, unknown>> {}
  }
}

const controlOf = (event: Event): HTMLInputElement => event.currentTarget as HTMLInputElement;

interface ButtonProps {
  onClick: () => void;
  disabled?: boolean;
}

export function Button(props: ButtonProps & { primary?: boolean; children: ComponentChildren }): JSX.Element {
  const { onClick, disabled = false, primary, children } = props;
  return (
    <vscode-button
      appearance={primary ? 'primary' : 'secondary'}
      disabled={disabled}
      onClick={disabled ? null : onClick}
    >
      {children}
    </vscode-button>
  );
}

export interface Choice<Value> {
  value: Value;
  label: string;
}

export interface ChoiceProps<Value> {
  label: string;
  value: Value;
  choices: readonly Choice<Value>[];
  onChange: (value: Value) => void;
}

/** For a short, fixed list. `Select` takes lists that come from the data. */
export function Dropdown<Value>({ label, value, choices, onChange }: ChoiceProps<Value>): JSX.Element {
  const choose = (event: Event): void => {
    const choice = choices[Number(controlOf(event).value)];
    if (choice.value !== value) onChange(choice.value);
  };
  const chosen = choices.findIndex((choice) => choice.value === value);
  return (
    <vscode-dropdown aria-label={label} value={String(chosen)} onChange={choose}>
      {choices.map((choice, index) => (
        <vscode-option key={index} value={String(index)}>
          {choice.label}
        </vscode-option>
      ))}
    </vscode-dropdown>
  );
}

export function Checkbox(props: {
  label: string;
  checked: boolean;
  onChange: (checked: boolean) => void;
}): JSX.Element {
  // The toolkit also reports a change that was made from code.
  const toggle = (event: Event): void => {
    if (controlOf(event).checked !== props.checked) props.onChange(!props.checked);
  };
  return (
    <vscode-checkbox checked={props.checked} onChange={toggle}>
      {props.label}
    </vscode-checkbox>
  );
}

interface TextFieldProps {
  /** Read by screen readers only: a `Field` shows it. */
  label: string;
  value: string;
  placeholder?: string;
  onInput: (text: string) => void;
  /** On Enter, or on leaving the field. */
  onCommit?: (text: string) => void;
}

export function TextField({ label, value, placeholder = '', onInput, onCommit }: TextFieldProps): JSX.Element {
  return (
    <vscode-text-field
      value={value}
      placeholder={placeholder}
      onInput={(event: Event) => onInput(controlOf(event).value)}
      onChange={(event: Event) => onCommit?.(controlOf(event).value)}
    >
      {label}
    </vscode-text-field>
  );
}
