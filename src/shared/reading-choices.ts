// The ways to read a file that the Data tab and the host's quick pick both offer.

const choicesOf = (labels: Record<string, string>): { value: string; label: string }[] =>
  Object.entries(labels).map(([value, label]) => ({ value, label }));

export const SEPARATORS = choicesOf({ ',': 'Comma', ';': 'Semicolon', '\t': 'Tab', '|': 'Bar', ' ': 'Space' });

export const HEADER_ROWS = [
  { value: 1, label: 'Names' },
  { value: 2, label: 'Names + 1' },
  { value: 3, label: 'Names + 2' },
  { value: 4, label: 'Names + 3' },
];

/** Those of the editor, under the labels that `encodingLabel` gives them. */
export const ENCODINGS = choicesOf({
  'utf-8': 'UTF-8',
  'utf-16le': 'UTF-16 LE',
  'utf-16be': 'UTF-16 BE',
  'windows-1252': 'Western (Windows 1252)',
  'iso-8859-1': 'Western (ISO 8859-1)',
  'iso-8859-3': 'Western (ISO 8859-3)',
  'iso-8859-15': 'Western (ISO 8859-15)',
  macintosh: 'Western (Mac Roman)',
  cp437: 'DOS (CP 437)',
  cp850: 'Western European DOS (CP 850)',
  'windows-1250': 'Central European (Windows 1250)',
  'iso-8859-2': 'Central European (ISO 8859-2)',
  cp852: 'Central European (CP 852)',
  'windows-1251': 'Cyrillic (Windows 1251)',
  cp866: 'Cyrillic (CP 866)',
  cp1125: 'Cyrillic (CP 1125)',
  'iso-8859-5': 'Cyrillic (ISO 8859-5)',
  'koi8-r': 'Cyrillic (KOI8-R)',
  'koi8-u': 'Cyrillic (KOI8-U)',
  'koi8-ru': 'Cyrillic (KOI8-RU)',
  'koi8-t': 'Tajik (KOI8-T)',
  'windows-1253': 'Greek (Windows 1253)',
  'iso-8859-7': 'Greek (ISO 8859-7)',
  'windows-1254': 'Turkish (Windows 1254)',
  'iso-8859-9': 'Turkish (ISO 8859-9)',
  cp857: 'Turkish (CP 857)',
  'windows-1255': 'Hebrew (Windows 1255)',
  'iso-8859-8': 'Hebrew (ISO 8859-8)',
  'windows-1256': 'Arabic (Windows 1256)',
  'iso-8859-6': 'Arabic (ISO 8859-6)',
  'windows-1257': 'Baltic (Windows 1257)',
  'iso-8859-4': 'Baltic (ISO 8859-4)',
  'iso-8859-13': 'Estonian (ISO 8859-13)',
  'iso-8859-10': 'Nordic (ISO 8859-10)',
  cp865: 'Nordic DOS (CP 865)',
  'iso-8859-14': 'Celtic (ISO 8859-14)',
  'iso-8859-16': 'Romanian (ISO 8859-16)',
  'windows-1258': 'Vietnamese (Windows 1258)',
  'windows-874': 'Thai (Windows 874)',
  'iso-8859-11': 'Thai (ISO 8859-11)',
  shift_jis: 'Japanese (Shift JIS)',
  'euc-jp': 'Japanese (EUC-JP)',
  gb18030: 'Simplified Chinese (GB 18030)',
  gbk: 'Simplified Chinese (GBK)',
  gb2312: 'Simplified Chinese (GB 2312)',
  cp950: 'Traditional Chinese (Big5)',
  big5: 'Traditional Chinese (Big5-HKSCS)',
  'euc-kr': 'Korean (EUC-KR, Windows 949)',
});
