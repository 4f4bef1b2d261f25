import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { Confirm } from "../../ui/Confirm";
import { Segmented } from "../../ui/Segmented";
import { t } from "../messages";
import type { Editing } from "./editing";

/** Switches between a written answer and a choice. A draft is a choice for as long as it has options. */
export function KindSwitch({ draft, edit }: Editing): JSX.Element {
  const [isAsking, setAsking] = useState(false);
  const choose = (isChoice: boolean): void => {
    if (isChoice) edit({ options: [true, false].map((correct) => ({ text: "", correct })) });
    else if (draft.options.some(({ text }) => text.trim())) setAsking(true);
    else edit({ options: [], multiple: false });
  };
  const decide = (confirmed: boolean): void => {
    setAsking(false);
    if (confirmed) edit({ options: [], multiple: false });
  };
  return (
    <>
      <Segmented
        label={t("kind.label")}
        hideLabel
        options={[
          { value: false, label: t("kind.written") },
          { value: true, label: t("kind.choice") },
        ]}
        value={draft.options.length > 0}
        onChange={choose}
      />
      {isAsking && (
        <Confirm
          title={t("kind.ask")}
          text={t("kind.why")}
          confirm={t("kind.confirm")}
          cancel={t("cancel")}
          danger
          onClose={decide}
        />
      )}
    </>
  );
}
