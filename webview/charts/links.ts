/** The lambda cursor that runs through every chart, as an index into the grid. */
export interface CursorLink {
  cursor?: number;
  onCursor?: (index: number) => void;
}

/** The feature that is lit in every chart. */
export interface FeatureLink {
  lit?: number | null;
  onLight?: (feature: number | null) => void;
}

/** Left and right move the cursor. */
export function cursorKeys({ cursor = 0, onCursor }: CursorLink, count: number): Record<string, () => void> {
  if (!onCursor || count === 0) return {};
  return {
    ArrowLeft: () => onCursor(Math.max(0, cursor - 1)),
    ArrowRight: () => onCursor(Math.min(count - 1, cursor + 1)),
  };
}

/** Up and down light each of some features in turn. */
export function featureKeys({ lit, onLight }: FeatureLink, features: readonly number[]): Record<string, () => void> {
  if (!onLight) return {};
  const move = (by: number): void => {
    const next = Math.max(0, Math.min(features.length - 1, features.indexOf(lit ?? -1) + by));
    onLight(features[next] ?? null);
  };
  return { ArrowUp: () => move(-1), ArrowDown: () => move(1), Escape: () => onLight(null) };
}
