import type { LessonEvent, LessonResult } from '../engine/lessons/lessons.js';
import { tableFromColumns } from '../engine/table/build.js';
import type { Requests } from './requests.js';
import type { Workbench } from './workbench.js';

type LessonRequest = Requests['lesson']['input'];
export type LessonTask = LessonRequest & { kind: 'lesson' };

const NO_TABLE = tableFromColumns([]);

/** A lesson is one task for the pool, so that it can be stopped like any other. */
export async function serveLesson(
  request: LessonRequest,
  { bench, signal, onEvent }: { bench: Workbench; signal: AbortSignal; onEvent: (event: LessonEvent) => void },
): Promise<LessonResult> {
  const table = request.ownTable ? (await bench.dataset({}, { signal })).table : NO_TABLE;
  const executor = bench.pool.executor<LessonTask, LessonEvent, LessonResult>(signal, 1);
  return executor.run(table, { kind: 'lesson', ...request }, onEvent);
}
