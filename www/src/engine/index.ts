export { type BackendSetting, type Device, type DownloadProgress, Grader, type LoadOptions } from "./grader";
export { startTutor, type Tutor } from "./tutor";
export type * from "./types";

/** Longer answers are refused with an error named "AnswerTooLong". */
export const MAX_ANSWER_CHARS: number = 20_000;
