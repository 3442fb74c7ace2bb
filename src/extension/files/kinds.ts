import type * as vscode from 'vscode';

/** A kind of file that the user is asked for. */
export interface FileKind {
  name: string;
  extensions: string[];
}

/** The menus in package.json list the same extensions. */
export const TABLES: FileKind = { name: 'Tables', extensions: ['csv', 'tsv', 'tab', 'psv', 'data', 'libsvm', 'svm'] };

export const MODELS: FileKind = { name: 'Logit Lab models', extensions: ['logit.json'] };

export function isKind(uri: vscode.Uri, { extensions }: FileKind): boolean {
  return extensions.some((extension) => uri.path.toLowerCase().endsWith(`.${extension}`));
}

/** Matches the kind's files in any folder and in any letter case. */
export function globOf({ extensions }: FileKind): string {
  const anyCase = extensions.join(',').replace(/[a-z]/g, (letter) => `[${letter}${letter.toUpperCase()}]`);
  return `**/*.{${anyCase}}`;
}
