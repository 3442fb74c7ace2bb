/** A decision made for the user, or something they should know about the result. */
export interface Note {
  code: string;
  message: string;
  /** Set where the result may mislead. Warnings are shown first. */
  warning?: boolean;
}

export function warningsFirst(notes: readonly Note[]): Note[] {
  return notes.toSorted((a, b) => Number(b.warning ?? false) - Number(a.warning ?? false));
}

const NAMES_SHOWN = 5;

export function listNames(names: readonly string[]): string {
  const shown = names.slice(0, NAMES_SHOWN).map((name) => `"${name}"`);
  const hidden = names.length - shown.length;
  return hidden > 0 ? `${shown.join(', ')} and ${count(hidden, 'other')}` : shown.join(', ');
}

export function count(amount: number, singular: string, plural: string = `${singular}s`): string {
  return `${String(amount).replace(/\B(?=(\d{3})+$)/g, ',')} ${amount === 1 ? singular : plural}`;
}

/** A part of the note on bends, which the panel replaces by a button. */
export const TRY_CURVES = ' Try curves (Shape, or --shape curves).';
