import type { JSX } from "preact";
import { useEffect, useState } from "preact/hooks";
import { Icon } from "../../ui/Icon";
import { t } from "../messages";
import { announce } from "../shell/announce";

const LAST_MINUTE = 60;

/** Counts to a fixed moment, so neither a reload nor a sleeping phone gains time. */
export function Countdown({ endsAt, onEnd }: { endsAt: number; onEnd: () => void }): JSX.Element {
  const [now, setNow] = useState(Date.now());
  const seconds = Math.max(0, Math.ceil((endsAt - now) / 1000));
  const phase = seconds === 0 ? "over" : seconds <= LAST_MINUTE ? "urgent" : "calm";

  useEffect(() => {
    const timer = setInterval(() => setNow(Date.now()), 500);
    return () => clearInterval(timer);
  }, []);
  useEffect(() => {
    if (phase === "urgent") announce(t("exam.lastMinute"));
    if (phase === "over") onEnd();
  }, [phase, onEnd]);

  return (
    <span class={`countdown ${phase}`} role="timer" aria-label={t("exam.timeLeft")}>
      <Icon name="clock" />
      {Math.floor(seconds / 60)}:{String(seconds % 60).padStart(2, "0")}
    </span>
  );
}
