import { render, type JSX } from 'preact';
import type { LessonName } from '../../src/engine/lessons/lessons.js';
import { SaveImage } from '../charts/image.js';
import '../styles/shared.css';
import { GeometryLesson } from './geometry/lesson.js';
import { send } from './host.js';
import { KnimeLesson } from './knime/lesson.js';
import './lessons.css';
import { McCaffreyLesson } from './mccaffrey/lesson.js';
import { OverfittingLesson } from './overfitting/lesson.js';

const PAGES: Record<LessonName, () => JSX.Element | null> = {
  overfitting: OverfittingLesson,
  geometry: GeometryLesson,
  mccaffrey: McCaffreyLesson,
  knime: KnimeLesson,
};

const root = document.getElementById('root')!;
const Page = PAGES[root.dataset.view as LessonName];
render(
  <SaveImage.Provider value={(name, png) => send({ type: 'save-image', name, png })}>
    <Page />
  </SaveImage.Provider>,
  root,
);
send({ type: 'ready' });
