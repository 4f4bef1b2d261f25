import type { JSX } from "preact";
import { useState } from "preact/hooks";
import type { NamedFile } from "../../engine/studio";
import type { Column } from "../../engine/types";
import { Select } from "../fields/Select";
import { t } from "../messages";
import { Dialog } from "../shell/Dialog";
import { endImport, importWithColumns } from "./importing";

const COLUMNS: Column[] = [
  "ignored",
  "question",
  "answer",
  "topic",
  "points",
  "context",
  "hint",
  "explanation",
  "option",
  "wrong_answer",
  "feedback",
  "tolerance",
  "type",
  "id",
  "notes",
];
const SAMPLE_ROWS = 3;

export function ColumnsDialog({ file, rows }: { file: NamedFile; rows: string[][] }): JSX.Element {
  const width = Math.max(...rows.map((row) => row.length));
  const [columns, setColumns] = useState<Column[]>(Array(width).fill("ignored"));
  const hasQuestion = columns.filter((column) => column === "question").length === 1;
  const options = COLUMNS.map((value) => ({ value, label: t(`column.${value}`) }));
  const confirm = (
    <button
      type="button"
      class="button primary"
      disabled={!hasQuestion}
      onClick={() => importWithColumns(file, columns)}
    >
      {t("import.confirm")}
    </button>
  );
  return (
    <Dialog title={t("columns.title")} wide actions={confirm} onClose={endImport}>
      <p>{t("columns.help")}</p>
      <ol class="columns">
        {columns.map((column, at) => (
          <li key={at} data-used={column !== "ignored"}>
            <Select
              label={t("columns.label", { number: at + 1 })}
              options={options}
              value={column}
              onChange={(chosen) => setColumns(columns.with(at, chosen))}
            />
            {rows.slice(0, SAMPLE_ROWS).map((row, line) => (
              <p key={line} dir="auto">
                {row[at]}
              </p>
            ))}
          </li>
        ))}
      </ol>
    </Dialog>
  );
}
