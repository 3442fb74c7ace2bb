import type { LessonRequest } from '../engine/lessons/lessons.js';
import type { Table } from '../engine/table/table.js';
import { runTask, type Task } from '../engine/training/tasks.js';
import type { Call } from '../shared/rpc.js';

export type PoolTask = Task | { kind: 'lesson'; request: LessonRequest; ownTable: boolean };

let held: Table;

/** What each worker of a pool does. */
export const taskService = {
  ready: () => {},

  /** The table comes only with the first task that uses it. */
  run({ task, table = held }: { task: PoolTask; table?: Table }, { onEvent }: Call<unknown>): unknown {
    held = table;
    if (task.kind !== 'lesson') return runTask(table, task, onEvent);
    const ownTable = task.ownTable ? table : undefined;
    return import('../engine/lessons/lessons.js').then(({ runLesson }) => runLesson(task.request, ownTable, onEvent));
  },
};
