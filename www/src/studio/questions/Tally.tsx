import { Fragment, type JSX } from "preact";
import type { Counts } from "../course/entries";
import { t } from "../messages";

interface Props {
  counts: Counts;
  skipped: number;
}

type Share = [kind: "ready" | "needs_model_answer" | "flawed" | "skipped", count: number];

function shares({ counts, skipped }: Props): Share[] {
  const all: Share[] = [
    ["ready", counts.ready],
    ["needs_model_answer", counts.needs_model_answer],
    ["flawed", counts.flawed],
    ["skipped", skipped],
  ];
  return all.filter(([kind, count]) => count > 0 || kind === "ready");
}

/** "31 ready, 6 need a model answer, 12 skipped" */
export function Tally(props: Props): JSX.Element {
  return (
    <span class="tally">
      {shares(props).map(([kind, count], at) => (
        <Fragment key={kind}>
          {at > 0 && ", "}
          <span data-readiness={kind}>{t(`tally.${kind}`, { count })}</span>
        </Fragment>
      ))}
    </span>
  );
}

export function TallyBar(props: Props): JSX.Element {
  return (
    <span class="tally-bar" aria-hidden="true">
      {shares(props).map(
        ([kind, count]) => count > 0 && <span key={kind} data-readiness={kind} style={{ flexGrow: count }} />,
      )}
    </span>
  );
}
