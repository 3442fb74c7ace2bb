import type { Stats } from 'node:fs';
import { stat } from 'node:fs/promises';
import { DataError } from '../engine/errors.js';

const REASONS: Record<string, string> = {
  ENOENT: 'there is no such file or folder',
  ENOTDIR: 'there is no such file or folder',
  EISDIR: 'it is a folder',
  EACCES: 'permission is denied',
  EPERM: 'permission is denied',
  EROFS: 'the disk is read-only',
  ENOSPC: 'the disk is full',
  EDQUOT: 'the disk quota is used up',
  EFBIG: 'the file would be larger than the system allows',
};
const HELD_OPEN = 'another program has it open, such as Excel or a virus scanner. Close it there, or try again later';

/** Words a failure of the file system for the user. Any other error is returned as it is. */
export function explainFileError(error: unknown, action: 'read' | 'write', path: string): unknown {
  if (!isSystemError(error)) return error;
  const reason = isHeldOpen(error) ? HELD_OPEN : (REASONS[String(error.code)] ?? error.message);
  return new DataError(`cannot-${action}`, `Cannot ${action} "${path}": ${reason}.`);
}

/** Windows refuses to rename over a file that is open as if permission were lacking. */
export function isHeldOpen(error: unknown): boolean {
  if (!isSystemError(error)) return false;
  const { code, syscall } = error;
  return (
    code === 'EBUSY' ||
    (process.platform === 'win32' && syscall === 'rename' && (code === 'EPERM' || code === 'EACCES'))
  );
}

function isSystemError(error: unknown): error is NodeJS.ErrnoException {
  return error instanceof Error && 'syscall' in error && 'code' in error;
}

export async function checkUnchanged(path: string, before: Stats): Promise<void> {
  if (!before.isFile()) return;
  const now = await stat(path).catch(() => null);
  if (!now) throw new DataError('file-changed', `"${path}" was deleted or moved while it was being read.`);
  if (now.size !== before.size || now.mtimeMs !== before.mtimeMs || now.ino !== before.ino) {
    throw new DataError('file-changed', `"${path}" changed while it was being read. Try again once it is saved.`);
  }
}
