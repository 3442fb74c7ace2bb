const RENAMED = new Map([
  ['utf8bom', 'utf-8'],
  ['macroman', 'macintosh'],
  ['shiftjis', 'shift_jis'],
  ['big5hkscs', 'big5'],
]);

/** The standard label for one of VS Code's encoding names. Undefined for UTF-8, which needs no option. */
export function encodingLabel(name: string): string | undefined {
  const label = RENAMED.get(name) ?? name.replace(/^iso8859/, 'iso-8859-').replace(/^(utf|windows|koi8|euc)/, '$1-');
  return label === 'utf-8' ? undefined : label;
}
