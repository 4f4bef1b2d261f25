import type { JSX } from "preact";
import { useState } from "preact/hooks";
import type { Assessment, Report, Responses } from "../../engine/types";
import { formatPercent } from "../../ui/i18n";
import { Notice } from "../../ui/Notice";
import type { OpenCourse } from "../course/open-course";
import { studio } from "../engine";
import { Select } from "../fields/Select";
import { t } from "../messages";
import { Spinner } from "../shell/Buttons";
import { useAnswer } from "../shell/use-answer";
import { AgreementView } from "./AgreementView";
import { AnswerList, PairList } from "./AnswerLists";
import type { Findings } from "./findings";
import { MissedPoints } from "./MissedPoints";
import { NextSteps } from "./NextSteps";
import { Problems } from "./Problems";
import { setMark } from "./sheets";

const LISTS = ["slips", "inconsistent", "unmarked", "missed"] as const;
type List = (typeof LISTS)[number];

const THRESHOLDS = [0.2, 0.3, 0.4, 0.5];
const DEFAULT_THRESHOLD = 0.3;

function ListBody({ list, findings }: { list: List; findings: Findings }): JSX.Element {
  if (findings.review[list].length === 0) return <p class="nothing">{t(`${list}.none`)}</p>;
  if (list === "missed") return <MissedPoints {...findings} />;
  if (list === "inconsistent") return <PairList {...findings} />;
  return <AnswerList {...findings} positions={findings.review[list]} />;
}

interface Props {
  course: OpenCourse;
  responses: Responses;
  assessments: Assessment[];
}

export function Results({ course, responses, assessments }: Props): JSX.Element {
  const [threshold, setThreshold] = useState(DEFAULT_THRESHOLD);
  // The lists follow her new marks only when she asks, or they would be reordered under her hands.
  const [reviewed, setReviewed] = useState(responses);
  const [chosen, setChosen] = useState<List>();
  const reviewOf = async (marked: Responses): Promise<Report> =>
    (await studio()).review(marked, assessments, threshold);
  const result = useAnswer(
    async () => ({ responses: reviewed, review: await reviewOf(reviewed) }),
    [reviewed, threshold],
  );
  if (!result) {
    return (
      <p class="waiting" role="status">
        <Spinner /> {t("review.comparing")}
      </p>
    );
  }
  const { review } = result;
  const findings: Findings = { responses, review, onMark: (position, mark) => setMark(course, position, mark) };
  const list = chosen ?? LISTS.find((name) => review[name].length > 0) ?? "slips";
  const update = (
    <button type="button" class="button small" onClick={() => setReviewed(responses)}>
      {t("review.update")}
    </button>
  );
  return (
    <>
      <AgreementView {...result} />
      <Problems problems={responses.problems} />
      <fieldset class="list-tabs">
        <legend class="visually-hidden">{t("review.lists")}</legend>
        {LISTS.map((name) => (
          <label key={name}>
            <input type="radio" name="list" checked={name === list} onChange={() => setChosen(name)} />
            <strong>{review[name].length}</strong> {t(`${name}.tab`)}
          </label>
        ))}
      </fieldset>
      <section class="sheet findings-list">
        <div class="with-action">
          <div>
            <h2>{t(`${list}.title`)}</h2>
            <p class="muted">{t(`${list}.help`)}</p>
          </div>
          {list === "slips" && (
            <Select
              label={t("slips.thresholdLabel")}
              options={THRESHOLDS.map((value) => ({
                value,
                label: t("slips.threshold", { share: formatPercent(value) }),
              }))}
              value={threshold}
              onChange={setThreshold}
            />
          )}
        </div>
        <ListBody key={list} list={list} findings={findings} />
      </section>
      <div class="pinned" role="status">
        {responses !== reviewed && <Notice actions={update}>{t("review.outdated")}</Notice>}
      </div>
      <NextSteps course={course} responses={responses} assessments={assessments} review={() => reviewOf(responses)} />
    </>
  );
}
