import { existsSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { builtPath } from './built.js';

/** The built worker, wrapped so that a test can see its threads and make one of them fail. */
export function probedWorker(folder) {
  const [script, log, fault] = ['worker.mjs', 'log', 'fault'].map((name) => join(folder, name));
  writeFileSync(
    script,
    `import * as fs from 'node:fs';
    import threads from 'node:worker_threads';
    const { role } = threads.workerData;
    const [log, fault] = ${JSON.stringify([log, fault])};
    const note = (line) => fs.appendFileSync(log, line + '\\n');
    const faults = {
      exit: () => process.exit(3),
      // In a worker with a heap limit, which the coordinator gives its children below.
      exhaust() { for (const kept = []; ; ) kept.push(new Array(100000).fill(0.5)); },
    };
    function failIfAsked(moment) {
      for (const [name, fail] of Object.entries(faults)) {
        try { fs.unlinkSync([fault, role, moment, name].join('-')); } catch { continue; }
        fail();
      }
    }
    failIfAsked('start');
    // A task worker's first reply only says that it is ready.
    let replies = 0;
    const post = threads.parentPort.postMessage.bind(threads.parentPort);
    threads.parentPort.postMessage = (message) => {
      if (role !== 'task' || replies++ > 0) failIfAsked('reply');
      note(role + ' reply');
      post(message);
    };
    threads.Worker = class extends threads.Worker {
      constructor(script, options) {
        super(script, { ...options, resourceLimits: { maxOldGenerationSizeMb: 100 } });
        note('started');
        this.on('exit', () => note('ended'));
      }
      postMessage(order) {
        if (order.input?.table) note('table');
        super.postMessage(order);
      }
    };
    (await import('node:module')).syncBuiltinESMExports();
    await import(${JSON.stringify(pathToFileURL(builtPath('worker.js')))});`,
  );
  const count = (what) =>
    existsSync(log)
      ? readFileSync(log, 'utf8')
          .split('\n')
          .filter((line) => line === what).length
      : 0;
  return {
    script,
    count,
    alive: () => count('started') - count('ended'),
    /** The next thread of that role to start, or to reply, fails instead. */
    inject: (role, moment, name) => writeFileSync([fault, role, moment, name].join('-'), ''),
  };
}
