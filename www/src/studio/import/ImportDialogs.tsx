import type { JSX } from "preact";
import { useState } from "preact/hooks";
import type { Import } from "../../engine/types";
import { countEntries } from "../course/entries";
import { createCourse } from "../course/library";
import type { OpenCourse } from "../course/open-course";
import { TextField } from "../fields/TextField";
import { t } from "../messages";
import { Tally } from "../questions/Tally";
import { Dialog } from "../shell/Dialog";
import { Reasons } from "../shell/Reasons";
import { SampleBank } from "../start/SampleBank";
import { ColumnsDialog } from "./ColumnsDialog";
import { endImport, type Found, importStep, importText, takeInto } from "./importing";

function PasteDialog(): JSX.Element {
  const [text, setText] = useState("");
  const confirm = (
    <button type="button" class="button primary" disabled={!text.trim()} onClick={() => importText(text)}>
      {t("import.confirm")}
    </button>
  );
  return (
    <Dialog title={t("paste.title")} wide actions={confirm} onClose={endImport}>
      <TextField
        class="pasted"
        label={t("paste.label")}
        help={t("paste.help")}
        rows={8}
        value={text}
        onInput={setText}
      />
    </Dialog>
  );
}

function ReadingDialog(): JSX.Element {
  return (
    <Dialog title={t("import.reading")} actions={[]} onClose={endImport}>
      <progress aria-label={t("import.reading")} />
    </Dialog>
  );
}

function WhereDialog({ found, course }: { found: Found; course: OpenCourse }): JSX.Element {
  const values = { title: course.title, count: course.entries.value.length };
  const choices = [
    ["add", () => takeInto(course, found, "add")],
    ["separate", () => takeInto(createCourse(), found, "add")],
    ["replace", () => takeInto(course, found, "replace")],
  ] as const;
  return (
    <Dialog title={t("where.title")} actions={[]} onClose={endImport}>
      <p>
        <Tally counts={countEntries(found.entries)} skipped={found.imported.skipped.length} />
      </p>
      {choices.map(([name, choose]) => (
        <button key={name} type="button" class={`option-card ${name}`} onClick={choose}>
          <strong>{t(`where.${name}`)}</strong> <small>{t(`where.${name}Help`, values)}</small>
        </button>
      ))}
    </Dialog>
  );
}

function EmptyDialog({ imported: { skipped, notes } }: { imported: Import }): JSX.Element {
  return (
    <Dialog title={t("empty.title")} wide onClose={endImport}>
      <p>{skipped.length > 0 ? t("empty.skipped", { count: skipped.length }) : t("empty.nothing")}</p>
      {skipped.length > 0 ? <Reasons items={skipped} /> : <SampleBank />}
      {notes.map((note, at) => (
        <p key={at} lang="en">
          {note}
        </p>
      ))}
    </Dialog>
  );
}

export function ImportDialogs(): JSX.Element | null {
  const step = importStep.value;
  switch (step?.is) {
    case undefined:
      return null;
    case "pasting":
      return <PasteDialog />;
    case "reading":
      return <ReadingDialog />;
    case "asking-columns":
      return <ColumnsDialog file={step.file} rows={step.rows} />;
    case "asking-where":
      return <WhereDialog found={step.found} course={step.course} />;
    case "empty":
      return <EmptyDialog imported={step.imported} />;
  }
}
