// A thread that does one job and ends.
import { parentPort, workerData } from 'node:worker_threads';
import { pack } from '../../runner/parcel.js';
import { answer } from '../../runner/thread.js';
import { runJob } from './jobs.js';

void answer(
  () => runJob(workerData.name, workerData.input),
  (reply) => parentPort!.postMessage(pack(reply)),
);
