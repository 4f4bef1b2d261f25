import type { JSX } from "preact";
import type { Question } from "../../engine/types";
import { MarkedAnswer } from "../../ui/grade/Evidence";
import { pointsText } from "../../ui/grade/GradeSummary";
import { formatNumber } from "../../ui/i18n";
import { PlainText } from "../../ui/text/PlainText";
import { excerpt } from "../course/excerpt";
import { NumberField } from "../fields/NumberField";
import { KeyPointFindings } from "../grader/KeyPointFindings";
import { t } from "../messages";
import { Paged } from "../shell/Paged";
import { type Findings, lookUp } from "./findings";

const STEP = 10;

export function QuestionTitle({ question }: { question?: Question }): JSX.Element {
  return (
    <h3>
      <PlainText text={excerpt(question?.text ?? "")} />
    </h3>
  );
}

/** A bare "C7" says too little away from its sheet. */
function Place({ place }: { place: string }): JSX.Element {
  return <p class="eyebrow">{/^[A-Z]+\d+$/.test(place) ? t("mark.cell", { cell: place }) : place}</p>;
}

interface MarkProps {
  findings: Findings;
  position: number;
}

function MarkField({ findings, position }: MarkProps): JSX.Element {
  const { response, question } = lookUp(findings, position);
  return (
    <div class="mark-field">
      <NumberField
        label={t("mark.yours")}
        value={response.mark ?? undefined}
        accepts={(mark = 0) => mark <= question.max_points}
        complaint={t("number.upTo", { max: question.max_points })}
        onChange={(mark) => findings.onMark(position, mark)}
      />
      <span class="out-of">/ {formatNumber(question.max_points)}</span>
    </div>
  );
}

function AnswerItem({ findings, position }: MarkProps): JSX.Element {
  const { response, question, grade } = lookUp(findings, position);
  return (
    <li class="answer-item">
      <div>
        <Place place={response.place} />
        <QuestionTitle question={question} />
        <MarkedAnswer answer={response.answer} evidence={grade.evidence} />
        <KeyPointFindings grade={grade} />
      </div>
      <div class="marks">
        <MarkField findings={findings} position={position} />
        <p class="suggested">
          <span class="field-label">{t("mark.suggested")}</span> {pointsText(grade.points, grade.max_points)}
          {grade.unsure && (
            <span class="state" data-unsure="true">
              {t("mark.unsure")}
            </span>
          )}
        </p>
        <button type="button" class="button small" onClick={() => findings.onMark(position, grade.points)}>
          {t("mark.accept")}
        </button>
      </div>
    </li>
  );
}

export function AnswerList({ positions, ...findings }: Findings & { positions: number[] }): JSX.Element {
  return (
    <Paged items={positions} step={STEP}>
      {(shown) => (
        <ol class="items">
          {shown.map((position) => (
            <AnswerItem key={position} findings={findings} position={position} />
          ))}
        </ol>
      )}
    </Paged>
  );
}

function PairItem({ findings, pair }: { findings: Findings; pair: [number, number] }): JSX.Element {
  return (
    <li>
      <QuestionTitle question={lookUp(findings, pair[0]).question} />
      <div class="side-by-side">
        {pair.map((position) => {
          const { place, answer } = lookUp(findings, position).response;
          return (
            <div key={position} class="twin">
              <Place place={place} />
              <MarkedAnswer answer={answer} />
              <MarkField findings={findings} position={position} />
            </div>
          );
        })}
      </div>
    </li>
  );
}

export function PairList(findings: Findings): JSX.Element {
  return (
    <Paged items={findings.review.inconsistent} step={STEP}>
      {(shown) => (
        <ol class="items">
          {shown.map((pair) => (
            <PairItem key={pair.join()} findings={findings} pair={pair} />
          ))}
        </ol>
      )}
    </Paged>
  );
}
