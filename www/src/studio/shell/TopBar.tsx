import type { JSX } from "preact";
import logo from "../../../public/icon.svg";
import { Icon, type IconName } from "../../ui/Icon";
import { t } from "../messages";
import { href, type Route, type Screen } from "../route";
import { isSaving, savingFailure } from "../storage/saving";

const TABS: [Exclude<Screen, "start">, IconName][] = [
  ["questions", "pen"],
  ["publish", "upload"],
  ["review", "chart"],
];

function SavedState(): JSX.Element {
  const pending = isSaving.value ? "saving" : "saved";
  const state = savingFailure.value ? "failed" : pending;
  return (
    <p class="saved-state" data-saved={state}>
      {t(`saved.${state}`)}
    </p>
  );
}

export function TopBar({ screen, course }: Route): JSX.Element {
  return (
    <header class="top-bar">
      <a class="brand" href={href({ screen: "start" })}>
        <img src={logo} alt="" width="32" height="32" />
        {course === undefined ? "Rehearse Studio" : t("nav.start")}
      </a>
      {course !== undefined && (
        <>
          <nav>
            {TABS.map(([tab, icon]) => (
              <a key={tab} href={href({ screen: tab, course })} aria-current={tab === screen ? "page" : undefined}>
                <Icon name={icon} />
                {t(`nav.${tab}`)}
              </a>
            ))}
          </nav>
          <SavedState />
        </>
      )}
    </header>
  );
}
