import type { JSX } from 'preact';
import { publicationOf } from '../../../../core/state/model/publishing.js';
import { courseAddress } from '../data/server.js';
import type { Scene } from './scene.js';

export function CourseLink({ scene }: { scene: Scene }): JSX.Element | null {
  if (!publicationOf(scene.latest)?.course) return null;
  return (
    <a class="button" href={courseAddress(scene.id)} target="_blank" rel="noreferrer">
      Open the course
    </a>
  );
}
