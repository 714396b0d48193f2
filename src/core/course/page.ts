import { html } from 'hono/html';
import type { Course } from './course.js';

export function renderCourse(course: Course): string {
  const units = course.lessons.map(({ title }) => html`<li>${title}</li>`);
  return String(
    html`<!doctype html><meta charset="utf-8"><h1>${course.title}</h1><ol>${units}</ol>${course.head.hash}`,
  );
}
