import type { NamedFile } from "../../engine/studio";
import type { Responses } from "../../engine/types";
import { readyQuestions } from "../course/entries";
import type { OpenCourse } from "../course/open-course";
import { studio } from "../engine";
import { readFile } from "../files";

export const countMarked = ({ responses }: Responses): number =>
  responses.filter(({ mark }) => typeof mark === "number").length;

/** Reads `picked` together with the `earlier` files, of which it replaces any of the same name. */
export async function loadSheets(course: OpenCourse, picked: File[], earlier: NamedFile[]): Promise<void> {
  const added = await Promise.all(picked.map((file) => readFile(file)));
  const files = [...earlier.filter(({ name }) => !added.some((file) => file.name === name)), ...added];
  const questions = await readyQuestions(course.content.drafts);
  const responses = await (await studio()).readResponses(files, questions);
  const title = course.details.value.title || files[0]?.name.replace(/\.\w+$/, "");
  course.set({ title, sheets: { files, questions }, responses, assessments: undefined });
}

export function forgetSheets(course: OpenCourse): void {
  course.set({ sheets: undefined, responses: undefined, assessments: undefined });
}

export function setMark(course: OpenCourse, position: number, mark: number | undefined): void {
  const { responses } = course.details.value;
  const response = responses?.responses[position];
  if (response)
    course.set({ responses: { ...responses, responses: responses.responses.with(position, { ...response, mark }) } });
}
