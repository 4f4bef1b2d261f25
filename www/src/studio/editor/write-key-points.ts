import type { ModelAnswer } from "../../engine/types";
import { locale } from "../../ui/i18n";
import { t } from "../messages";

export type KeyPoints = Pick<ModelAnswer, "key_points" | "needed">;

/** Key points as a model answer that the engine reads back the same: "text (2 points)", a line each. */
export function writeKeyPoints({ key_points, needed }: KeyPoints): string {
  const filled = key_points.filter(({ text }) => text.trim());
  const lines = filled.map(({ text, points, part }, at) => {
    const label = part && part !== filled[at - 1]?.part ? `${part}) ` : "";
    // Thirds must still add up to a whole.
    const exact = points.toLocaleString(locale.value, { useGrouping: false, maximumFractionDigits: 10 });
    return `${label}${text.trim()} ${t("keyPoints.written", { points: exact, count: points })}`;
  });
  const lead = needed && needed < filled.length ? [t("keyPoints.writtenAny", { count: needed })] : [];
  return [...lead, ...lines].join("\n");
}
