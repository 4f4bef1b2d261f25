import { createLookup, type Lookup } from "../../ui/i18n";
import de from "./de.json";
import en from "./en.json";

export type MessageKey = keyof typeof en;

export const t: Lookup<MessageKey> = createLookup({ en, de });
