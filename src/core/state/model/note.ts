/** What a person or the council has said about the work. It goes into later prompts. */
export interface Note {
  readonly seq: number;
  readonly kind: 'note' | 'approval' | 'rework' | 'council';
  readonly by: string;
  readonly text: string;
  /** The council session whose objections these are. */
  readonly sitting?: string;
}
