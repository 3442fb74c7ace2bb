export const TRAINING_VIEW = 'logitlab.training';
