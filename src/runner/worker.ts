// The entry of every worker thread. Each role loads only its own code, so that it starts sooner.
import { parentPort, workerData } from 'node:worker_threads';
import type { Role } from './thread.js';

const role = workerData as Role;
if (role.role === 'coordinator')
  void import('./coordinator.js').then(({ coordinate }) => coordinate(parentPort!, role));
else void import('./task-worker.js').then(({ serveTasks }) => serveTasks(parentPort!));
