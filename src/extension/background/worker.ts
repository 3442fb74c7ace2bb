import { serveParent } from '../../runner/thread.js';
import { operations } from './operations.js';

serveParent(operations);
