// Small values that are needed before the first paint. Losing them loses no work, so failures pass quietly.
import { COURSE_KEY } from "../course-key";

const NAMES = ["preferences", "loading-model"] as const;
type Name = (typeof NAMES)[number];

export function readLocal<Value>(name: Name): Value | undefined {
  try {
    return JSON.parse(localStorage.getItem(`${COURSE_KEY}:${name}`) ?? "null") ?? undefined;
  } catch {
    return undefined;
  }
}

/** `undefined` removes the value. */
export function writeLocal(name: Name, value: unknown): void {
  try {
    if (value === undefined) localStorage.removeItem(`${COURSE_KEY}:${name}`);
    else localStorage.setItem(`${COURSE_KEY}:${name}`, JSON.stringify(value));
  } catch {
    // Full or blocked: the database reports the same cause to the student.
  }
}

export function clearLocal(): void {
  for (const name of NAMES) writeLocal(name, undefined);
}
