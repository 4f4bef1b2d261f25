import type { JSX } from "preact";
import type { Selection } from "../../engine";
import { Icon } from "../../ui/Icon";
import { course } from "../course";
import { t, topicName } from "../messages";
import { choose, selection } from "./session";

const GENERAL = ["due", "weakest", "all"] as const;
const TOPIC = "topic:";

const encode = (chosen: Selection): string => (chosen.by === "topic" ? TOPIC + chosen.topic : chosen.by);

function decode(value: string): Selection {
  const by = GENERAL.find((known) => known === value);
  return by ? { by } : { by: "topic", topic: value.slice(TOPIC.length) };
}

export function SelectionMenu(): JSX.Element {
  return (
    <span class="select">
      <select
        aria-label={t("selection.label")}
        value={encode(selection())}
        onChange={(event) => void choose(decode(event.currentTarget.value))}
      >
        {GENERAL.map((by) => (
          <option key={by} value={by}>
            {t(`selection.${by}`)}
          </option>
        ))}
        {course.topics.length > 1 && (
          <optgroup label={t("topics")}>
            {course.topics.map((topic) => (
              <option key={topic} value={TOPIC + topic}>
                {topicName(topic)}
              </option>
            ))}
          </optgroup>
        )}
      </select>
      <Icon name="down" />
    </span>
  );
}
