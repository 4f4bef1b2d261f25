import { type Signal, signal } from "@preact/signals";
import type { Grader } from "../../engine";
import type { Question, Responses } from "../../engine/types";
import { openCourse } from "../course/library";
import type { OpenCourse } from "../course/open-course";
import { languagesOfQuestions } from "../grader/languages";
import { withGrader } from "../grader/loader";

export interface Run {
  course: OpenCourse;
  /** How many responses have been assessed, in this run or before it. */
  done: Signal<number>;
  cancel: () => void;
}

/** The assessment under way. It goes on while she looks at other screens. */
export const run: Signal<Run | undefined> = signal();

/** Assesses the responses that have not been yet. A cancelled or failed run keeps what it has, for the next to go on from. */
export async function assess(course: OpenCourse, { questions, responses }: Responses): Promise<void> {
  run.value?.cancel();
  const assessments = [...(course.details.value.assessments ?? [])];
  const own: Run = {
    course,
    done: signal(assessments.length),
    cancel: () => {
      if (run.value !== own) return;
      // Once another tab has the course, this one must not write to it.
      if (openCourse.value === course) course.set({ assessments: [...assessments] });
      run.value = undefined;
    },
  };
  const work = async (grader: Grader): Promise<void> => {
    for (const { question, answer } of responses.slice(assessments.length)) {
      if (run.value !== own || openCourse.value !== course) return;
      assessments.push(await grader.assess(questions[question] as Question, answer));
      own.done.value = assessments.length;
    }
  };
  run.value = own;
  try {
    const detected = await languagesOfQuestions(questions);
    await withGrader([...new Set([...detected, ...(course.details.value.languages ?? [])])], work);
  } finally {
    own.cancel();
  }
}
