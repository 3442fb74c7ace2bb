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
  EBUSY: 'another program has it open',
};

/** Words a failure of the file system for the user. Any other error is returned as it is. */
export function explainFileError(error: unknown, action: 'read' | 'write', path: string): unknown {
  if (!(error instanceof Error && 'syscall' in error && 'code' in error)) return error;
  const reason = REASONS[String(error.code)] ?? error.message;
  return new DataError(`cannot-${action}`, `Cannot ${action} "${path}": ${reason}.`);
}
