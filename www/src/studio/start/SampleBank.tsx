import type { JSX } from "preact";
import { t } from "../messages";

/** The least that a spreadsheet needs. */
export function SampleBank(): JSX.Element {
  return (
    <table class="table sample">
      <thead>
        <tr>
          <th scope="col">{t("column.question")}</th>
          <th scope="col">{t("column.answer")}</th>
        </tr>
      </thead>
      <tbody>
        <tr>
          <td>{t("sample.question1")}</td>
          <td>{t("sample.answer1")}</td>
        </tr>
        <tr>
          <td>{t("sample.question2")}</td>
          <td>{t("sample.answer2")}</td>
        </tr>
      </tbody>
    </table>
  );
}
