import type { ComponentChildren, JSX } from 'preact';
import { useId } from 'preact/hooks';

interface TabsProps<Name extends string> {
  label: string;
  names: readonly Name[];
  active: Name;
  onChange: (name: Name) => void;
  /** Shown at the end of the row of tabs. */
  actions?: ComponentChildren;
  /** The active tab's content. */
  children: ComponentChildren;
}

export function Tabs<Name extends string>(props: TabsProps<Name>): JSX.Element {
  const { label, names, active, onChange, actions, children } = props;
  const id = useId();
  const at = names.indexOf(active);

  const move = (event: JSX.TargetedKeyboardEvent<HTMLElement>): void => {
    const to = { ArrowLeft: at - 1, ArrowRight: at + 1, Home: 0, End: -1 }[event.key];
    if (to === undefined) return;
    event.preventDefault();
    const next = (to + names.length) % names.length;
    onChange(names[next]);
    (event.currentTarget.children[next] as HTMLElement).focus();
  };
  return (
    <section class="tabs">
      <div class="tab-row">
        <div role="tablist" aria-label={label} onKeyDown={move}>
          {names.map((name, index) => (
            <button
              key={name}
              type="button"
              role="tab"
              id={`${id}-${index}`}
              aria-selected={index === at}
              aria-controls={id}
              tabIndex={index === at ? 0 : -1}
              onClick={() => onChange(name)}
            >
              {name}
            </button>
          ))}
        </div>
        {actions}
      </div>
      <div role="tabpanel" id={id} aria-labelledby={`${id}-${at}`}>
        {children}
      </div>
    </section>
  );
}
