import type { LessonEvent, LessonJob, LessonResult } from '../engine/lessons/lessons.js';
import { tableFromColumns } from '../engine/table/build.js';
import type { Context } from './handlers.js';

export interface LessonRequest {
  job: LessonJob;
  /** Run on the table that was loaded. */
  ownTable: boolean;
}

export type LessonTask = LessonRequest & { kind: 'lesson' };

const NO_TABLE = tableFromColumns([]);

/** A lesson is one task for the pool, so that it can be stopped like any other. */
export async function serveLesson(request: LessonRequest, context: Context<LessonEvent>): Promise<LessonResult> {
  const { bench, signal, onEvent } = context;
  const table = request.ownTable ? (await bench.dataset({}, { signal })).table : NO_TABLE;
  const executor = bench.pool.executor<LessonTask, LessonEvent, LessonResult>(signal, 1);
  return executor.run(table, { kind: 'lesson', ...request }, onEvent);
}
