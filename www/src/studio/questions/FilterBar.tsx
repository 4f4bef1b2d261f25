import type { JSX } from "preact";
import type { Counts } from "../course/entries";
import { Select } from "../fields/Select";
import { t } from "../messages";
import { type Filter, SHOWN } from "./filter";

interface Props {
  filter: Filter;
  counts: Counts;
  topics: string[];
  onChange: (filter: Filter) => void;
}

export function FilterBar({ filter, counts, topics, onChange }: Props): JSX.Element {
  const unfinished = counts.needs_model_answer + counts.flawed;
  const sizes = { all: counts.ready + unfinished, unfinished, warned: counts.warned, ready: counts.ready };
  const topicOptions: { value: string | undefined; label: string }[] = [
    { value: undefined, label: t("filter.allTopics") },
    ...topics.map((topic) => ({ value: topic, label: topic || t("filter.noTopic") })),
  ];
  return (
    <search class="filter-bar">
      <input
        type="search"
        aria-label={t("filter.search")}
        placeholder={t("filter.search")}
        spellcheck={false}
        value={filter.search}
        onInput={(event) => onChange({ ...filter, search: event.currentTarget.value })}
      />
      <Select
        label={t("filter.show")}
        options={SHOWN.map((value) => ({ value, label: t(`filter.${value}`, { count: sizes[value] }) }))}
        value={filter.show}
        onChange={(show) => onChange({ ...filter, show })}
      />
      {(topics.length > 1 || filter.topic !== undefined) && (
        <Select
          label={t("filter.topic")}
          options={topicOptions}
          value={filter.topic}
          onChange={(topic) => onChange({ ...filter, topic })}
        />
      )}
    </search>
  );
}
