import type { JSX } from "preact";
import { ExamPaper } from "./ExamPaper";
import { ExamReview } from "./ExamReview";
import { ExamSetup } from "./ExamSetup";
import { activeExam } from "./sitting";

/** `id` names an exam that was handed in. */
export function ExamScreen({ id }: { id: string | undefined }): JSX.Element {
  if (id !== undefined) return <ExamReview key={id} id={id} />;
  return activeExam.value ? <ExamPaper exam={activeExam.value} /> : <ExamSetup />;
}
