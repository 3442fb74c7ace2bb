import type { JSX } from 'preact';

const ICONS = {
  play: 'M5 3l8 5-8 5z',
  pause: 'M5.5 3v10M10.5 3v10',
  back: 'M10 3.5L5.5 8 10 12.5',
  forward: 'M6 3.5L10.5 8 6 12.5',
  replay: 'M3 2.5v3.5h3.5M3.2 6A5.2 5.2 0 1 1 3.1 9.7',
  save: 'M8 2.5v8M5 7.5l3 3 3-3M3 13.5h10',
};

export function IconButton(props: { icon: keyof typeof ICONS; label: string; onClick: () => void }): JSX.Element {
  return (
    <button type="button" class="icon-button" aria-label={props.label} title={props.label} onClick={props.onClick}>
      <svg viewBox="0 0 16 16" aria-hidden="true">
        <path d={ICONS[props.icon]} />
      </svg>
    </button>
  );
}
