// Runs test/host inside an extension host. An argument limits it to the tests whose titles match.
import { runInHost } from './editor/host.js';
import { main } from './run.js';

await main(() => runInHost(['test/host/index.ts', 'test/host/*.test.ts'], { LOGITLAB_GREP: process.argv[2] }));
