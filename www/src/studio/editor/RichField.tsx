import type { JSX } from "preact";
import type { OpenCourse } from "../course/open-course";
import { TextField } from "../fields/TextField";
import { t } from "../messages";
import { FileButton } from "../shell/Buttons";
import { attempt } from "../shell/trouble";
import { Preview } from "./Preview";
import { addPicture, PICTURE_TYPES } from "./pictures";

/** Text without any of these signs looks to students just as it was typed. */
const MARKUP = /[*_`\\<|~[]|\$\$|^\s*(?:[#>-]|\d+\.)/m;

interface Props {
  course: OpenCourse;
  class?: string;
  label: string;
  help?: string;
  value: string;
  rows?: number;
  onInput: (value: string) => void;
}

/** A box for Markdown, with a preview once there is any. */
export function RichField({ course, rows = 1, ...field }: Props): JSX.Element {
  const insert = ([file]: File[]): Promise<void> =>
    attempt(t("picture.failed"), async () => {
      if (file) field.onInput(`${field.value}\n\n${await addPicture(course, file)}`.trim());
    });
  return (
    <TextField {...field} rows={rows} class={`rich ${field.class ?? ""}`}>
      <FileButton class="quiet small add-picture" accept={Object.values(PICTURE_TYPES).join()} onFiles={insert}>
        {t("picture.add")}
      </FileButton>
      {MARKUP.test(field.value) && (
        <div class="preview">
          <p class="eyebrow">{t("editor.preview")}</p>
          <Preview text={field.value} media={course.details.value.media} />
        </div>
      )}
    </TextField>
  );
}
