export const TRAINING_VIEW = 'logitlab.training';
export const MODEL_VIEW = 'logitlab.model';
export const RUNS_VIEW = 'logitlab.runs';
export const LESSON_VIEW = 'logitlab.lesson';
export const COMPARISON_VIEW = 'logitlab.comparison';
