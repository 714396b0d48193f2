import type { JSX } from 'preact';
import { publicationOf } from '../../../../core/state/model/publishing.js';
import { courseAddress } from '../data/server.js';
import type { ViewModel } from './view-model.js';

export function CourseLink({ viewModel }: { viewModel: ViewModel }): JSX.Element | null {
  if (!publicationOf(viewModel.latest)?.course) return null;
  return (
    <a class="button" href={courseAddress(viewModel.id)} target="_blank" rel="noreferrer">
      Open the course
    </a>
  );
}
