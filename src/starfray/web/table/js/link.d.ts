// How checked scripts see link.js.
import type { Gesture, Play } from "#types/table";

/** The fields of the member of `Union` whose `Tag` is `Name`. They may be left out if none is required. */
type Details<Union, Tag extends string, Name, Fields = Omit<Extract<Union, Record<Tag, Name>>, Tag>> =
  {} extends Fields ? [details?: Fields] : [details: Fields];

export function tell<Name extends Gesture["gesture"]>(gesture: Name, ...details: Details<Gesture, "gesture", Name>): void;
export function play<Name extends Play["command"]["command"]>(
  command: Name,
  ...details: Details<Play["command"], "command", Name>
): void;
export function heard(): void;
export function openLink(emitter: (gesture: Gesture) => void): void;
