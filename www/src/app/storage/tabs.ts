import type { Review } from "../../engine";
import { COURSE_KEY } from "../course-key";
import { newId } from "./records";

export type TabMessage =
  | { type: "review"; question_id: string; review: Review }
  | { type: "exam" }
  | { type: "restored" }
  | { type: "erased" };

export const THIS_TAB: string = newId();

const channel = new BroadcastChannel(COURSE_KEY);

export function tellOtherTabs(message: TabMessage): void {
  channel.postMessage(message);
}

export function onTabMessage(listener: (message: TabMessage) => void): void {
  channel.addEventListener("message", (event: MessageEvent<TabMessage>) => listener(event.data));
}
