import type { MessagePort } from 'node:worker_threads';
import type { Table } from '../engine/table/table.js';
import { runTask, type Task, type TaskEvent, type TaskResult } from '../engine/training/tasks.js';
import { answer, type Reply } from './thread.js';

/** The table comes only with the first task that uses it. */
export interface TaskOrder {
  task: Task;
  table?: Table;
}

export type TaskReply = 'ready' | Reply<TaskEvent, TaskResult>;

export function serveTasks(port: MessagePort): void {
  const send = (reply: TaskReply): void => port.postMessage(reply);
  let table: Table;
  port.on('message', (order: TaskOrder) => {
    table = order.table ?? table;
    void answer<TaskEvent, TaskResult>((emit) => runTask(table, order.task, emit), send);
  });
  send('ready');
}
