// Lets the user put right what the reader could not work out.
import * as vscode from 'vscode';
import type { DataError } from '../../engine/errors.js';
import type { ReadOptions } from '../../engine/options.js';
import { showError, type Buttons } from '../ui/messages.js';
import { revealPlace } from './reveal.js';
import { nameOf } from './source.js';

type Setting = {
  [Key in keyof ReadOptions]-?: { key: Key; label: string; choices: [label: string, value: ReadOptions[Key]][] };
}[keyof ReadOptions];

const SETTINGS: Setting[] = [
  {
    key: 'header',
    label: 'Header',
    choices: [
      ['Detect', undefined],
      ['The first row names the columns', true],
      ['The first row is data', false],
    ],
  },
  {
    key: 'delimiter',
    label: 'Separator',
    choices: [
      ['Detect', undefined],
      ['Comma', ','],
      ['Semicolon', ';'],
      ['Tab', '\t'],
      ['Bar', '|'],
      ['Space', ' '],
    ],
  },
  {
    key: 'encoding',
    label: 'Encoding',
    choices: [
      ['UTF-8', undefined],
      ['Western (Windows 1252)', 'windows-1252'],
      ['Western (Mac Roman)', 'macintosh'],
      ['Central European (Windows 1250)', 'windows-1250'],
      ['Cyrillic (Windows 1251)', 'windows-1251'],
      ['Greek (Windows 1253)', 'windows-1253'],
      ['Turkish (Windows 1254)', 'windows-1254'],
      ['Hebrew (Windows 1255)', 'windows-1255'],
      ['Arabic (Windows 1256)', 'windows-1256'],
      ['Baltic (Windows 1257)', 'windows-1257'],
      ['Japanese (Shift JIS)', 'shift_jis'],
      ['Simplified Chinese (GB 18030)', 'gb18030'],
      ['Traditional Chinese (Big5)', 'big5'],
      ['Korean (EUC-KR)', 'euc-kr'],
      ['UTF-16 LE', 'utf-16le'],
      ['UTF-16 BE', 'utf-16be'],
    ],
  },
  {
    key: 'decimal',
    label: 'Decimal mark',
    choices: [
      ['Detect', undefined],
      ['Point, as in 1,234.5', '.'],
      ['Comma, as in 1.234,5', ','],
    ],
  },
  {
    key: 'dateOrder',
    label: 'Dates',
    choices: [
      ['Detect', undefined],
      ['Day first, as in 31/01/2024', 'dmy'],
      ['Month first, as in 01/31/2024', 'mdy'],
    ],
  },
];

/** Asks for one change to the way that a file is read. */
export async function correctReading<Options extends ReadOptions>(options: Options): Promise<Options | undefined> {
  const setting = await vscode.window.showQuickPick(
    SETTINGS.map((item) => {
      const current = options[item.key];
      return { ...item, description: item.choices.find(([, value]) => value === current)?.[0] ?? String(current) };
    }),
    { title: 'Change How the File Is Read', placeHolder: 'What should change?' },
  );
  if (!setting) return undefined;
  const choices = setting.choices.map(([label, value]) => ({ label, value }));
  const choice = await vscode.window.showQuickPick(choices, { title: setting.label });
  return choice && { ...options, [setting.key]: choice.value };
}

/** Jumps to the place of the error, and offers to try again with other options. */
export async function showReadError<Options extends ReadOptions>(
  error: DataError,
  uri: vscode.Uri,
  options: Options,
  retry: (options: Options) => Promise<void>,
): Promise<void> {
  if (error.place) await revealPlace(uri, error.place, options.delimiter);
  const reread: Buttons = {
    'Change How It Is Read…': async () => {
      const corrected = await correctReading(options);
      if (corrected) await retry(corrected);
    },
  };
  const aboutTheDisk = /^(cannot-|file-changed)/.test(error.code);
  void showError(aboutTheDisk ? error : `${nameOf(uri)}: ${error.message}`, aboutTheDisk ? {} : reread);
}
