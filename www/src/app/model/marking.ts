import { effect } from "@preact/signals";
import type { Grade, Grader, Question } from "../../engine";
import { course } from "../course";
import { closeModel, failed, isOnItsWay, model } from "./loader";

export interface Submission {
  question: Question;
  answer: string;
  followUp?: string;
}

/** The last grade asked of the model. If the student paused before submitting, it is already hers. */
let last: (Submission & { grader: Grader; grade: Promise<Grade> }) | undefined;
let running = 0;

function askModel(grader: Grader, submission: Submission): Promise<Grade> {
  const { question, answer, followUp } = submission;
  if (last?.grader === grader && last.question === question && last.answer === answer && last.followUp === followUp) {
    return last.grade;
  }
  running += 1;
  const asked =
    followUp === undefined ? grader.grade(question, answer) : grader.gradeSecondTry(question, answer, followUp);
  const grade = asked.finally(() => {
    running -= 1;
    const state = model.value;
    // WebGPU can be lost during a grade, and the CPU then takes over.
    if (state.is === "ready" && state.grader === grader && state.device.backend !== grader.device.backend) {
      model.value = { ...state, device: grader.device };
    }
  });
  last = { ...submission, grader, grade };
  return grade;
}

/** Resolves once the model is no longer in a state that passes `test`. */
function modelLeaves(test: (state: typeof model.value) => boolean): Promise<undefined> {
  return new Promise((resolve) => {
    effect(function (this: { dispose(): void }) {
      if (test(model.value)) return;
      this.dispose();
      resolve(undefined);
    });
  });
}

/** The grade, waiting for a model that is on its way. Undefined if there is none: the student then marks herself. */
export async function mark(submission: Submission): Promise<Grade | undefined> {
  const exact =
    submission.followUp === undefined && (await course.tutor.gradeExactly(submission.question, submission.answer));
  if (exact) return exact;
  for (;;) {
    await modelLeaves(isOnItsWay);
    const state = model.value;
    if (state.is !== "ready") return undefined;
    const inUse = (now: typeof model.value): boolean => now.is === "ready" && now.grader === state.grader;
    try {
      // A grader that is closed meanwhile, say to change the backend, never replies; its successor is asked.
      const grade = await Promise.race([askModel(state.grader, submission), modelLeaves(inUse)]);
      if (grade) return grade;
    } catch (error) {
      if (inUse(model.value)) closeModel(failed(error));
    }
  }
}

/** Grades during a pause in typing. Does nothing while the model is busy, so that a submission never queues for long. */
export function markAhead(submission: Submission): void {
  if (model.value.is !== "ready" || running > 0) return;
  askModel(model.value.grader, submission).catch(() => {
    last = undefined;
  });
}
