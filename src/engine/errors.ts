/** A position in a user's file, counted from 1. `column` counts cells, not characters. */
export interface Place {
  line: number;
  column?: number;
}

/** The data cannot be used as it is. The message names the cause, and the cure where there is one. */
export class DataError extends Error {
  override readonly name = 'DataError';

  constructor(
    readonly code: string,
    message: string,
    readonly place?: Place,
  ) {
    super(message);
  }
}

/** An option is invalid whatever the data. */
export class UsageError extends Error {
  override readonly name = 'UsageError';
}

/** An error as plain data, to cross a thread or reach a view. */
export interface Failure {
  kind: 'data' | 'usage' | 'internal';
  code: string;
  message: string;
  place?: Place;
}

export function toFailure(error: unknown): Failure {
  if (error instanceof DataError) return { kind: 'data', code: error.code, message: error.message, place: error.place };
  if (error instanceof UsageError) return { kind: 'usage', code: 'usage', message: error.message };
  return { kind: 'internal', code: 'internal', message: error instanceof Error ? error.message : String(error) };
}

export function fromFailure({ kind, code, message, place }: Failure): Error {
  if (kind === 'data') return new DataError(code, message, place);
  return kind === 'usage' ? new UsageError(message) : new Error(message);
}
