import type { JSX } from "preact";
import type { Report } from "../../engine/types";
import { Bar } from "../../ui/charts/Bar";
import { PlainText } from "../../ui/text/PlainText";
import { t } from "../messages";
import { Paged } from "../shell/Paged";
import { QuestionTitle } from "./AnswerLists";
import type { Findings } from "./findings";

export function MissedPoints({ responses, review }: Findings): JSX.Element {
  const byQuestion = new Map<number, Report["missed"]>();
  for (const point of review.missed) byQuestion.set(point.question, [...(byQuestion.get(point.question) ?? []), point]);
  return (
    <Paged items={[...byQuestion]} step={20}>
      {(shown) => (
        <ul class="items">
          {shown.map(([question, points]) => (
            <li key={question}>
              <QuestionTitle question={responses.questions[question]} />
              {points.map(({ key_point, missed, answers }, at) => (
                <p key={at} class="missed-point">
                  <PlainText text={key_point} />
                  <span>
                    <small>{t("missed.share", { missed, answers })}</small>
                    <Bar share={missed / answers} />
                  </span>
                </p>
              ))}
            </li>
          ))}
        </ul>
      )}
    </Paged>
  );
}
