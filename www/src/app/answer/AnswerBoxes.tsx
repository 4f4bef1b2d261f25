import type { JSX } from "preact";
import { useId } from "preact/hooks";
import { type Choice, MAX_ANSWER_CHARS, type Question } from "../../engine";
import { Notice } from "../../ui/Notice";
import { RichText } from "../../ui/text/RichText";
import { t } from "../messages";
import { excessOf, isChosen, joinBoxes, letterOf, partsOf } from "./boxes";

interface BoxProps {
  label: string;
  value: string;
  short?: boolean;
  locked?: boolean;
  onInput: (value: string) => void;
}

export function TextBox({ label, value, short, locked, onInput }: BoxProps): JSX.Element {
  const id = useId();
  return (
    <div class="answer-box">
      <label class="field-label" for={id}>
        {label}
      </label>
      <textarea
        id={id}
        dir="auto"
        class={short ? "short" : undefined}
        value={value}
        readOnly={locked}
        autocomplete="off"
        // Some browsers send the text to a server to check its spelling.
        spellcheck={false}
        onInput={(event) => onInput(event.currentTarget.value)}
      />
    </div>
  );
}

interface ChoiceProps {
  options: Choice[];
  multiple: boolean;
  value: string;
  onInput: (value: string) => void;
}

function Choices({ options, multiple, value, onInput }: ChoiceProps): JSX.Element {
  const name = useId();
  const toggle = (changed: number): void => {
    const chosen = (at: number): boolean => (multiple ? isChosen(value, at) !== (at === changed) : at === changed);
    onInput(options.flatMap((_, at) => (chosen(at) ? letterOf(at) : [])).join(", "));
  };
  return (
    <fieldset class="choices">
      <legend class="field-label">{t(multiple ? "answer.chooseAll" : "answer.chooseOne")}</legend>
      {options.map((option, at) => (
        <label key={at} class="choice">
          <input
            type={multiple ? "checkbox" : "radio"}
            name={name}
            checked={isChosen(value, at)}
            onChange={() => toggle(at)}
          />
          <RichText text={option.text} />
        </label>
      ))}
    </fieldset>
  );
}

export function TooLong({ answer }: { answer: string }): JSX.Element | null {
  const excess = excessOf(answer);
  return excess > 0 ? <Notice warning>{t("answer.tooLong", { limit: MAX_ANSWER_CHARS, excess })}</Notice> : null;
}

interface Props {
  question: Question;
  boxes: string[];
  locked?: boolean;
  onInput: (boxes: string[]) => void;
}

export function AnswerBoxes({ question, boxes, locked, onInput }: Props): JSX.Element {
  const { solution } = question;
  if (solution.type === "choice") {
    return (
      <Choices
        options={solution.options}
        multiple={solution.multiple}
        value={boxes[0] ?? ""}
        onInput={(value) => onInput([value])}
      />
    );
  }
  const parts = partsOf(question);
  return (
    <>
      {boxes.map((value, at) => (
        <TextBox
          key={at}
          label={parts[at] === undefined ? t("answer.yours") : t("answer.part", { part: parts[at] })}
          value={value}
          short={parts.length > 0}
          locked={locked}
          onInput={(text) => onInput(boxes.with(at, text))}
        />
      ))}
      <TooLong answer={joinBoxes(question, boxes)} />
    </>
  );
}
