import type { App } from './app.js';
import { modelCommands } from './catalog/commands.js';
import { getStartedCommand } from './lessons/walkthrough.js';
import { exportCommand } from './models/export.js';
import { predictCommand } from './models/predict.js';
import { saveModelCommand } from './models/save.js';
import { sampleCommand } from './training/samples.js';
import { trainCommand } from './training/train.js';

/** One entry for each command in package.json. */
export const commands: Record<string, (app: App, ...given: never[]) => unknown> = {
  'logitlab.train': trainCommand,
  'logitlab.trySample': sampleCommand,
  'logitlab.getStarted': getStartedCommand,
  'logitlab.lesson.overfitting': (app) => app.lessons.show('overfitting'),
  'logitlab.lesson.geometry': (app) => app.lessons.show('geometry'),
  'logitlab.lesson.mccaffrey': (app) => app.lessons.show('mccaffrey'),
  'logitlab.lesson.knime': (app) => app.lessons.show('knime'),
  'logitlab.stop': (app) => app.activities.stopAll(),
  'logitlab.saveModel': saveModelCommand,
  'logitlab.predict': predictCommand,
  'logitlab.export': exportCommand,
  ...modelCommands,
};
