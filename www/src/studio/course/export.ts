import { studio } from "../engine";
import { download } from "../files";
import type { OpenCourse } from "./open-course";

export async function exportCourse(course: OpenCourse, format: "xlsx" | "md"): Promise<void> {
  const engine = await studio();
  const { content } = course;
  download(
    content.title,
    format,
    await (format === "xlsx" ? engine.exportXlsx(content) : engine.exportMarkdown(content)),
  );
}
