import type { JSX } from "preact";
import type { Skipped } from "../../engine/types";
import { t } from "../messages";
import { Paged } from "./Paged";

/** What a file held that could not be used, each item with its place. The engine's reasons are in English. */
export function Reasons({ items }: { items: Skipped[] }): JSX.Element {
  return (
    <Paged items={items} step={50}>
      {(shown) => (
        <table class="table reasons">
          <thead>
            <tr>
              <th scope="col">{t("reasons.where")}</th>
              <th scope="col">{t("reasons.why")}</th>
            </tr>
          </thead>
          <tbody lang="en">
            {shown.map(({ where, reason }, at) => (
              <tr key={at}>
                <td>{where}</td>
                <td>{reason}</td>
              </tr>
            ))}
          </tbody>
        </table>
      )}
    </Paged>
  );
}
