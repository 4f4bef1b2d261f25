import type { JSX } from "preact";
import { Bar } from "../../ui/charts/Bar";
import { formatNumber, formatPercent } from "../../ui/i18n";
import { Notice } from "../../ui/Notice";
import { t } from "../messages";
import { AgreementPlot } from "./AgreementPlot";
import type { Findings } from "./findings";

const MARKERS = ["adapted", "plain", "always_the_mean"] as const;

export function AgreementView(findings: Omit<Findings, "onMark">): JSX.Element {
  const { agreement } = findings.review;
  if (!agreement) return <Notice>{t("agreement.tooFew")}</Notice>;
  const widest = Math.max(...MARKERS.map((marker) => agreement[marker].mae)) || 1;
  const gaps = { gap: formatPercent(agreement.adapted.mae), baseline: formatPercent(agreement.always_the_mean.mae) };
  return (
    <section class="sheet agreement">
      <div>
        <h2>{t("agreement.title")}</h2>
        <p>
          {t("agreement.summary", { count: agreement.marked, ...gaps })}{" "}
          {agreement.adapted.mae >= agreement.always_the_mean.mae && <strong>{t("agreement.poor")}</strong>}
        </p>
        <table class="table">
          <thead>
            <tr>
              <th scope="col">{t("agreement.marker")}</th>
              <th scope="col">{t("agreement.gap")}</th>
              <th scope="col">{t("agreement.correlation")}</th>
            </tr>
          </thead>
          <tbody>
            {MARKERS.map((marker) => {
              const { mae, pearson } = agreement[marker];
              return (
                <tr key={marker} data-marker={marker}>
                  <th scope="row">{t(`agreement.${marker}`)}</th>
                  <td>
                    <span class="figure">{formatPercent(mae)}</span>
                    <Bar share={mae / widest} />
                  </td>
                  <td>{typeof pearson === "number" && marker !== "always_the_mean" ? formatNumber(pearson) : "–"}</td>
                </tr>
              );
            })}
          </tbody>
        </table>
        <p class="muted">{t("agreement.help")}</p>
      </div>
      <AgreementPlot {...findings} />
    </section>
  );
}
