import type { MessagePort } from 'node:worker_threads';
import type { Table } from '../engine/table/table.js';
import { runTask, type Task } from '../engine/training/tasks.js';
import type { LessonTask } from './lesson-task.js';
import { answer, type Reply } from './thread.js';

/** The table comes only with the first task that uses it. */
export interface TaskOrder {
  task: Task | LessonTask;
  table?: Table;
}

export type TaskReply = 'ready' | Reply;

export function serveTasks(port: MessagePort): void {
  const send = (reply: TaskReply): void => port.postMessage(reply);
  let table: Table;
  port.on('message', (order: TaskOrder) => {
    table = order.table ?? table;
    void answer((emit) => perform(table, order.task, emit), send);
  });
  send('ready');
}

function perform(table: Table, task: TaskOrder['task'], emit: (event: unknown) => void): unknown {
  if (task.kind !== 'lesson') return runTask(table, task, emit);
  const ownTable = task.ownTable ? table : undefined;
  return import('../engine/lessons/lessons.js').then(({ runLesson }) => runLesson(task.job, ownTable, emit));
}
