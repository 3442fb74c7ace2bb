import type * as vscode from 'vscode';

/** A kind of file that the user is asked for. */
export interface FileKind {
  name: string;
  extensions: string[];
}

/** Those that the editor shows as text. */
export const TEXT_TABLES: FileKind = {
  name: 'Text tables',
  extensions: ['csv', 'tsv', 'tab', 'psv', 'data', 'libsvm', 'svm'],
};

export const WORKBOOKS: FileKind = { name: 'Workbooks', extensions: ['xlsx', 'xlsm'] };

/** Those that have no lines to show or go to. */
export const BINARY_TABLES: FileKind = {
  name: 'Binary tables',
  extensions: [...WORKBOOKS.extensions, 'parquet', ...TEXT_TABLES.extensions.map((extension) => `${extension}.gz`)],
};

/** The menus in package.json list the same extensions. */
export const TABLES: FileKind = {
  name: 'Tables',
  extensions: [...TEXT_TABLES.extensions, ...BINARY_TABLES.extensions],
};

export const MODELS: FileKind = { name: 'Logit Lab models', extensions: ['logit.json'] };

export function isKind(uri: vscode.Uri, { extensions }: FileKind): boolean {
  return extensions.some((extension) => uri.path.toLowerCase().endsWith(`.${extension}`));
}

/** Matches the kind's files in any folder and in any letter case. */
export function globOf({ extensions }: FileKind): string {
  const anyCase = extensions.join(',').replace(/[a-z]/g, (letter) => `[${letter}${letter.toUpperCase()}]`);
  return `**/*.{${anyCase}}`;
}
