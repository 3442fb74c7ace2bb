// The entry of every worker thread. Each role loads only its own code, so that it starts sooner.
import { workerData } from 'node:worker_threads';
import { serveParent, type Role } from './thread.js';

const role = workerData as Role;
if (role.role === 'task') void import('./task-worker.js').then(({ taskService }) => serveParent(taskService));
else void import('./coordinator.js').then(({ coordinate }) => serveParent(coordinate(role.script, role.source)));
