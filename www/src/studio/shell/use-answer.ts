import { useLayoutEffect, useState } from "preact/hooks";
import { t } from "../messages";
import { reportTrouble } from "./trouble";

/** The latest result of `ask`, which runs whenever `inputs` change. Until a new one comes, the old one stays. */
export function useAnswer<Value>(ask: () => Promise<Value>, inputs: unknown[]): Value | undefined {
  const [answer, setAnswer] = useState<Value>();
  useLayoutEffect(() => {
    let isCurrent = true;
    ask().then(
      (value) => isCurrent && setAnswer(value),
      (error: unknown) => isCurrent && reportTrouble(t("unexpected"), error),
    );
    return () => {
      isCurrent = false;
    };
  }, inputs);
  return answer;
}
