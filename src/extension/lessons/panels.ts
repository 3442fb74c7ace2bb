import * as vscode from 'vscode';
import type { LessonName } from '../../engine/lessons/lessons.js';
import { LESSON_TITLES } from '../../engine/lessons/titles.js';
import { LESSON_VIEW } from '../view-types.js';
import { LessonPanel, type LessonParts } from './panel.js';

/** The open lessons, one panel for each. */
export class LessonPanels {
  private readonly views: Map<LessonName, vscode.WebviewPanel> = new Map();

  constructor(private readonly parts: LessonParts) {}

  show(lesson: LessonName): void {
    const existing = this.views.get(lesson);
    if (existing) return existing.reveal();
    const options = { retainContextWhenHidden: true };
    const view = vscode.window.createWebviewPanel(
      LESSON_VIEW,
      LESSON_TITLES[lesson],
      vscode.ViewColumn.Active,
      options,
    );
    this.add(lesson, view);
  }

  /** After a reload the page has kept its own settings, and asks for its results again. */
  restore(view: vscode.WebviewPanel): void {
    const lesson = (Object.keys(LESSON_TITLES) as LessonName[]).find((name) => LESSON_TITLES[name] === view.title);
    if (lesson && !this.views.has(lesson)) this.add(lesson, view);
    else view.dispose();
  }

  private add(lesson: LessonName, view: vscode.WebviewPanel): void {
    const panel = new LessonPanel(this.parts, lesson, view, (next) => this.show(next));
    this.views.set(lesson, view);
    view.onDidDispose(() => {
      this.views.delete(lesson);
      panel.dispose();
    });
  }
}
