// Lets the user put right what the reader could not work out.
import * as vscode from 'vscode';
import { ENCODINGS, HEADER_ROWS, SEPARATORS } from '../../shared/reading-choices.js';
import type { DataError } from '../../engine/errors.js';
import type { ReadOptions } from '../../engine/options.js';
import { openWorkbook } from '../../runner/formats/workbook.js';
import { showError, type Buttons } from '../ui/messages.js';
import { withoutIcons } from '../ui/plain-text.js';
import { isKind, WORKBOOKS } from './kinds.js';
import { revealPlace } from './reveal.js';
import { nameOf } from './source.js';

type Setting = {
  [Key in keyof ReadOptions]-?: { key: Key; label: string; choices: { label: string; value: ReadOptions[Key] }[] };
}[keyof ReadOptions];

const DETECT = { label: 'Detect', value: undefined };

const SETTINGS: Setting[] = [
  {
    key: 'header',
    label: 'Header',
    choices: [
      DETECT,
      { label: 'The first row names the columns', value: true },
      { label: 'The first row is data', value: false },
    ],
  },
  { key: 'headerRows', label: 'Header rows', choices: [DETECT, ...HEADER_ROWS] },
  { key: 'delimiter', label: 'Separator', choices: [DETECT, ...SEPARATORS] },
  { key: 'encoding', label: 'Encoding', choices: [{ label: 'Automatic', value: undefined }, ...ENCODINGS] },
  {
    key: 'decimal',
    label: 'Decimal mark',
    choices: [DETECT, { label: 'Point, as in 1,234.5', value: '.' }, { label: 'Comma, as in 1.234,5', value: ',' }],
  },
  {
    key: 'dateOrder',
    label: 'Dates',
    choices: [
      DETECT,
      { label: 'Day first, as in 31/01/2024', value: 'dmy' },
      { label: 'Month first, as in 01/31/2024', value: 'mdy' },
    ],
  },
];

/** Asks for one change to the way that a file is read. */
export async function correctReading<Options extends ReadOptions>(
  uri: vscode.Uri,
  options: Options,
): Promise<Options | undefined> {
  const settings = isKind(uri, WORKBOOKS)
    ? [await sheetSetting(uri), ...SETTINGS.filter(({ key }) => key !== 'delimiter' && key !== 'encoding')]
    : SETTINGS;
  const setting = await vscode.window.showQuickPick(
    settings.map((item) => {
      const current = options[item.key];
      return { ...item, description: item.choices.find(({ value }) => value === current)?.label ?? String(current) };
    }),
    { title: 'Change How the File Is Read', placeHolder: 'What should change?' },
  );
  return setting && choose(setting, options);
}

async function choose<Options extends ReadOptions>(setting: Setting, options: Options): Promise<Options | undefined> {
  const choice = await vscode.window.showQuickPick<Setting['choices'][number]>(setting.choices, {
    title: setting.label,
  });
  return choice && { ...options, [setting.key]: choice.value };
}

/** A workbook that cannot be opened has no sheets to offer. Reading it says why. */
async function sheetSetting(uri: vscode.Uri): Promise<Setting> {
  const bytes = await vscode.workspace.fs.readFile(uri);
  const { sheets } = await openWorkbook(Buffer.from(bytes)).catch(() => ({ sheets: [] }));
  const choices = sheets.map(({ name }) => ({ label: withoutIcons(name), value: name }));
  return { key: 'sheet', label: 'Sheet', choices: [DETECT, ...choices] };
}

/** Jumps to the place of the error, and offers to try again with other options. */
export async function showReadError<Options extends ReadOptions>(
  error: DataError,
  uri: vscode.Uri,
  options: Options,
  retry: (options: Options) => Promise<void>,
): Promise<void> {
  if (error.place) await revealPlace(uri, error.place, options.delimiter);
  const needsSheet = error.code === 'choose-sheet';
  const reread: Buttons = {
    [needsSheet ? 'Choose a Sheet…' : 'Change How It Is Read…']: async () => {
      const corrected = await (needsSheet ? choose(await sheetSetting(uri), options) : correctReading(uri, options));
      if (corrected) await retry(corrected);
    },
  };
  const aboutTheDisk = /^(cannot-|file-changed)/.test(error.code);
  void showError(aboutTheDisk ? error : `${nameOf(uri)}: ${error.message}`, aboutTheDisk ? {} : reread);
}
