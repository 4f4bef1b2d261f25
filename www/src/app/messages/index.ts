import { createLookup, type Lookup } from "../../ui/i18n";
import de from "./de.json";
import en from "./en.json";

export const t: Lookup<keyof typeof en> = createLookup({ en, de });

export const topicName = (topic: string): string => topic || t("topic.none");
