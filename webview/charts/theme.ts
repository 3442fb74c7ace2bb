import { signal } from '@preact/signals';

/** The colours of styles/shared.css, for canvases. */
export interface Theme {
  font: string;
  background: string;
  text: string;
  muted: string;
  grid: string;
  positive: string;
  negative: string;
  accent: string;
  /** Shades that tell lines of one sign apart. */
  warm: string[];
  cool: string[];
}

function readTheme(): Theme {
  const style = getComputedStyle(document.body);
  const colour = (name: string): string => style.getPropertyValue(`--chart-${name}`).trim();
  return {
    font: style.fontFamily,
    background: colour('background'),
    text: colour('text'),
    muted: colour('muted'),
    grid: colour('grid'),
    positive: colour('positive'),
    negative: colour('negative'),
    accent: colour('accent'),
    warm: colour('warm').split(/\s+/),
    cool: colour('cool').split(/\s+/),
  };
}

export const currentTheme = signal(readTheme());

// VS Code changes the theme by rewriting the root's variables and the body's classes.
const observer = new MutationObserver(() => (currentTheme.value = readTheme()));
observer.observe(document.documentElement, { attributeFilter: ['style'] });
observer.observe(document.body, { attributeFilter: ['class'] });
